package io.github.cameletl.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet that are not empty, with their values. */
final class SheetCells implements AutoCloseable {

    private static final int COLUMNS = 16_384;

    /**
     * One row.
     *
     * @param errors the cells that hold no value, by their column
     */
    record Line(long number, List<@Nullable Object> cells, Map<Integer, String> errors) {}

    private final Workbook workbook;
    private final List<CellStyle> styles;
    private final SharedStrings strings;
    private final Archive.Checked bytes;
    private final XmlInput xml;
    private long number;
    private boolean filled;
    private Map<Integer, String> errors = Map.of();

    SheetCells(Content content, @Nullable String sheet) throws IOException {
        this.workbook = new Workbook(content);
        try {
            this.styles = workbook.styles();
            this.strings = workbook.strings();
            this.bytes = workbook.sheet(sheet);
            this.xml = new XmlInput(content.name() + " (its sheet)", bytes);
        } catch (IOException | RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    @Nullable
    Line next() {
        try {
            while (xml.nextWithin(0)) {
                if (xml.depth() == 3 && xml.name().equals("row")) {
                    Line line = row();
                    if (filled) {
                        return line;
                    }
                }
            }
            return null;
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw xml.failure("row " + number + " has a damaged cell. Save the workbook again.");
        }
    }

    private Line row() {
        String declared = xml.attribute("r");
        number = declared == null ? number + 1 : Long.parseLong(declared);
        filled = false;
        errors = Map.of();
        List<@Nullable Object> cells = new ArrayList<>();
        long size = 0;
        for (int within = xml.depth(), column = -1; xml.nextWithin(within); ) {
            if (xml.name().equals("c")) {
                String reference = xml.attribute("r");
                column = Objects.checkIndex(reference == null ? column + 1 : column(reference), COLUMNS);
                Object value = cell(column);
                if (value != null) {
                    while (cells.size() <= column) {
                        cells.add(null);
                    }
                    cells.set(column, value);
                    size += value instanceof String text ? text.length() : 0;
                }
                if (size > RecordCursor.LIMIT) {
                    throw xml.failure("row " + number + " has more than " + RecordCursor.LIMIT
                            + " characters, which is the limit.");
                }
            }
        }
        return new Line(number, cells, errors);
    }

    private @Nullable Object cell(int column) {
        String type = Objects.requireNonNullElse(xml.attribute("t"), "n");
        String index = xml.attribute("s");
        CellStyle style = index == null || styles.isEmpty() ? CellStyle.GENERAL : styles.get(Integer.parseInt(index));
        String text = null;
        String formula = null;
        for (int within = xml.depth(); xml.nextWithin(within); ) {
            switch (xml.name()) {
                case "v" -> text = xml.text();
                case "is" -> text = Workbook.richText(xml);
                case "f" -> formula = xml.text();
                default -> xml.finish(null);
            }
        }
        filled |= style.shows() == CellStyle.Shows.NULL_ROW;
        if (text == null || (text.isEmpty() && !type.equals("inlineStr"))) {
            boolean neverCalculated = formula != null && (text == null || !type.equals("str"));
            return neverCalculated ? error(column, "=" + formula) : null;
        }
        Object value = switch (type) {
            case "s" -> strings.get(Integer.parseInt(text.strip()));
            case "str" -> XmlText.unescape(text);
            case "inlineStr", "d" -> text;
            case "b" -> text.equals("1") || text.equalsIgnoreCase("true");
            case "e" -> error(column, text);
            default -> style.value(text.strip());
        };
        // People leave spaces in empty rows; programs, which write their texts inline, mean them.
        filled |= !(value instanceof String blank && blank.isBlank()) || type.equals("inlineStr");
        return value;
    }

    private String error(int column, String shown) {
        errors = errors.isEmpty() ? new TreeMap<>() : errors;
        errors.put(column, letters(column) + number);
        filled = true;
        return shown;
    }

    private static int column(String reference) {
        int column = 0;
        for (int i = 0; i < Math.min(4, reference.length()) && reference.charAt(i) >= 'A'; i++) {
            column = column * 26 + (reference.charAt(i) & 0x1F);
        }
        return column - 1;
    }

    /** A, B... Z, AA. */
    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    List<String> visibleSheets() {
        return workbook.visibleSheets();
    }

    double progress() {
        return bytes.progress();
    }

    @Override
    public void close() {
        xml.close();
        workbook.close();
    }
}
