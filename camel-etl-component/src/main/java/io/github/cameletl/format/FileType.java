package io.github.cameletl.format;

import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.camel.CamelContext;

/** The kinds of file. This is the one place where a format's name picks a reader and a layout. */
public enum FileType {
    CSV {
        @Override
        public Rows read(CamelContext context, Content content, Format format) {
            return DelimitedRows.open(context, content, format);
        }

        @Override
        FileLayout layout(Format format, List<String> columns) {
            return new DelimitedLayout(format, columns);
        }
    },
    TSV {
        @Override
        public Rows read(CamelContext context, Content content, Format format) {
            return CSV.read(context, content, format.orDelimiter("\t"));
        }

        @Override
        FileLayout layout(Format format, List<String> columns) {
            return CSV.layout(format.orDelimiter("\t"), columns);
        }
    },
    JSON {
        @Override
        public Rows read(CamelContext context, Content content, Format format) {
            return JsonRecords.open(context, content, format, false);
        }

        @Override
        FileLayout layout(Format format, List<String> columns) {
            throw new EtlException("JSON cannot be written.");
        }
    };

    /** Extensions of files that would give nonsense as delimited text. */
    private static final Set<String> NOT_DELIMITED =
            Set.of("jsonl", "ndjson", "xml", "xls", "xlsx", "ods", "gz", "zip", "parquet", "pdf");

    public abstract Rows read(CamelContext context, Content content, Format format);

    abstract FileLayout layout(Format format, List<String> columns);

    /** The type that the format names, or else the file's extension; CSV where neither says. */
    public static FileType of(String fileName, Format format) {
        String declared = format.name();
        String name = (declared != null ? declared : fileName.substring(fileName.lastIndexOf('.') + 1))
                .toLowerCase(Locale.ROOT);
        for (FileType type : values()) {
            if (type.label().equals(name)) {
                return type;
            }
        }
        if (declared == null && !NOT_DELIMITED.contains(name)) {
            return CSV;
        }
        List<String> known = Arrays.stream(values()).map(FileType::label).toList();
        throw new EtlException(
                fileName + ": \"" + name + "\" is not a known format; set \"format\". " + Names.suggest(name, known));
    }

    private String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
