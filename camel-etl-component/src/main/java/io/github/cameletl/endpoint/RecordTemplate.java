package io.github.cameletl.endpoint;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Names;
import io.github.cameletl.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text with {@code ${column}} in it. A value that is put in is never looked at again, so it stays text. */
final class RecordTemplate {

    private static final Pattern COLUMN = Pattern.compile("\\$\\{([^{}]+)}");

    /** Fixed text and column names in turn. */
    private final List<String> parts = new ArrayList<>();

    /** @param fixed fills in the text between the columns */
    RecordTemplate(String text, List<String> columns, UnaryOperator<String> fixed) {
        int done = 0;
        for (Matcher column = COLUMN.matcher(text); column.find(); done = column.end()) {
            int index = Names.indexOf(columns, column.group(1));
            if (index < 0) {
                throw new EtlException(
                        column.group() + " is not a column of the stage. " + Names.suggest(column.group(1), columns));
            }
            parts.add(fixed.apply(text.substring(done, column.start())));
            parts.add(columns.get(index));
        }
        parts.add(fixed.apply(text.substring(done)));
    }

    boolean isFixed() {
        return parts.size() == 1;
    }

    /** The text before the first column. */
    String start() {
        return parts.get(0);
    }

    /** @param escape gets a column's name and value, and gives what stands for it or rejects the row */
    String fill(Map<String, @Nullable Object> record, BiFunction<String, String, String> escape) {
        StringBuilder text = new StringBuilder(start());
        for (int i = 1; i < parts.size(); i += 2) {
            Object value = record.get(parts.get(i));
            if (value == null || Values.isBlank(value)) {
                throw new RowFault(parts.get(i), "empty, but the endpoint's address or a header needs it.");
            }
            text.append(escape.apply(parts.get(i), Values.text(value))).append(parts.get(i + 1));
        }
        return text.toString();
    }
}
