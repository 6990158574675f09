package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.Spelling;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A format's layout, with the spelling of values before it and any gzip or zip after it. */
final class WrappedLayout implements FileLayout {

    private final Format format;
    private final Packing packing;
    private final String entry;
    private final @Nullable Spelling spelling;
    private final FileLayout layout;

    WrappedLayout(Path target, Format format, List<String> columns) {
        String name = String.valueOf(target.getFileName());
        String inner = Objects.requireNonNullElse(format.structure().entry(), Packing.inner(name));
        FileType type = FileType.of(inner, format);
        this.format = format;
        this.packing = Packing.named(name);
        this.entry = inner.contains(".") ? inner : inner + "." + (type == FileType.FIXED ? "txt" : type.label());
        type.check(name, format);
        checkWriting(name, type);
        boolean spelt = type != FileType.XLSX
                && (format.dateFormat() != null || format.locale() != null || format.timeZone() != null);
        this.spelling = spelt ? new Spelling(format, type != FileType.JSON && type != FileType.JSONL) : null;
        this.layout = type.layout(format, columns);
    }

    private void checkWriting(String name, FileType type) {
        boolean delimited = type == FileType.CSV || type == FileType.TSV;
        boolean text = delimited || type == FileType.FIXED;
        Map<String, Boolean> idle = new TreeMap<>(Map.of(
                "headerRow", format.headerRow() != null,
                "firstDataRow", format.firstDataRow() != null,
                "columns", !format.columns().isEmpty() && type != FileType.FIXED,
                "entry", format.structure().entry() != null && packing != Packing.ZIP,
                "charset", !text && !Syntax.charset(format).equals(StandardCharsets.UTF_8),
                "nullText", !text && format.nullText() != null,
                "header", !text && type != FileType.XLSX && !format.header(),
                "escapeFormulas", !delimited && type != FileType.XLSX && format.escapeFormulas(),
                "dateFormat", type == FileType.XLSX && format.dateFormat() != null,
                "locale", type == FileType.XLSX && format.locale() != null));
        idle.forEach((option, given) -> {
            if (given) {
                throw new EtlException(
                        name + ": \"" + option + "\" does not apply to writing " + type.label() + ". Remove it.");
            }
        });
    }

    @Override
    public byte[] head() {
        return layout.head();
    }

    @Override
    public byte[] record(@Nullable Object[] values) {
        return layout.record(spelling == null ? values : spelling.apply(values));
    }

    @Override
    public byte[] tail() {
        return layout.tail();
    }

    @Override
    public long lineLimit() {
        return layout.lineLimit();
    }

    @Override
    public boolean needsConversion() {
        return packing != Packing.NONE || layout.needsConversion();
    }

    @Override
    public void convert(BufferedInputStream part, OutputStream file) throws IOException {
        try (OutputStream packed = packing.pack(file, entry)) {
            layout.convert(part, packed);
        }
    }

    @Override
    public InputStream restore(Content file) throws IOException {
        return layout.restore(packing == Packing.NONE ? file : Packing.unpack(file, format));
    }
}
