package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes field names out of what stands above a table's data, or out of nothing. */
public final class Header {

    private static final Pattern PADDING = Pattern.compile("^[\\s\\h\\uFEFF]+|(?<![\\s\\h])[\\s\\h]+$");

    private Header() {}

    /** The format's columns, or else FIELD0, FIELD1 and so on. */
    public static List<String> absent(int width, Format format) {
        return format.columns().isEmpty()
                ? IntStream.range(0, width).mapToObj(Header::unnamed).toList()
                : format.columns();
    }

    /**
     * The names in a header, less any unnamed last columns.
     *
     * @param where starts a message
     */
    public static List<String> names(List<? extends @Nullable String> cells, Format format, String where) {
        List<String> names = new ArrayList<>();
        for (String cell : cells) {
            names.add(cell == null ? "" : PADDING.matcher(cell).replaceAll(""));
        }
        while (names.size() > Math.max(1, format.columns().size())
                && names.get(names.size() - 1).isEmpty()) {
            names.remove(names.size() - 1);
        }
        if (!format.columns().isEmpty()) {
            return replaced(names, format, where);
        }
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).isEmpty()) {
                names.set(i, unnamed(i));
            }
            if (names.get(i).indexOf(0) >= 0) {
                throw new EtlException(
                        where
                                + ": the header holds NUL characters. If this is a text file, set \"charset\", such as to UTF-16LE.");
            }
            if (!seen.add(names.get(i))) {
                throw new EtlException(
                        where + ": the header names \"" + names.get(i)
                                + "\" twice. Rename one, or set \"headerRow\" and give all names in \"columns\". If this row is data, set \"header\" to false.");
            }
        }
        return names;
    }

    /** The names, and as many unnamed columns after them as make up {@code width}. */
    static List<String> padded(List<String> names, int width) {
        return IntStream.range(0, Math.max(width, names.size()))
                .mapToObj(i -> i < names.size() ? names.get(i) : unnamed(i))
                .toList();
    }

    /** The first row is dropped only if it is known to be a header. */
    private static List<String> replaced(List<String> names, Format format, String where) {
        List<String> columns = format.columns();
        boolean alike = names.stream()
                .map(Names::fold)
                .toList()
                .equals(columns.stream().map(Names::fold).toList());
        if (!alike && format.headerRow() == null) {
            throw new EtlException(
                    where
                            + ": the first row differs from \"columns\". Set \"header\" to false if it is data, or set \"headerRow\" if \"columns\" is to replace it.");
        }
        if (names.size() != columns.size()) {
            throw new EtlException(where + ": the header has " + names.size() + " fields and \"columns\" has "
                    + columns.size() + ". Give one name for each field.");
        }
        return columns;
    }

    private static String unnamed(int column) {
        return "FIELD" + column;
    }
}
