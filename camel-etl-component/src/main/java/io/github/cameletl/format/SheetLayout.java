package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.Spelling;
import io.github.cameletl.value.Values;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a workbook of one sheet. Until it is complete, the file holds the XML of one row to a line, without row
 * numbers. What Excel would change is written as text.
 */
final class SheetLayout implements FileLayout {

    private static final int ROWS = 1_048_576;
    private static final int CHARACTERS = 32_767;
    private static final int COLUMNS = 16_384;
    private static final long LAST_YEAR = 9999;

    private final List<String> columns;
    private final String[] cellStarts;
    private final boolean header;
    private final @Nullable Spelling zoned;
    private final SheetPackage workbook;

    SheetLayout(Format format, List<String> columns) {
        if (columns.size() > COLUMNS) {
            throw new EtlException("A sheet holds at most " + COLUMNS + " columns. Write CSV instead.");
        }
        this.columns = columns;
        this.cellStarts = IntStream.range(0, columns.size())
                .mapToObj(i -> "<c r=\"" + SheetCells.letters(i) + SheetPackage.ROW_NUMBER + "\"")
                .toArray(String[]::new);
        this.header = format.header();
        this.zoned = format.timeZone() == null ? null : new Spelling(format, false);
        this.workbook =
                new SheetPackage(Objects.requireNonNullElse(format.structure().sheet(), "Sheet1"), columns, header);
    }

    @Override
    public byte[] head() {
        return header ? row(columns.toArray(), SheetPackage.HEADER) : new byte[0];
    }

    @Override
    public byte[] record(@Nullable Object[] values) {
        return row(zoned == null ? values : zoned.apply(values), SheetPackage.TEXT);
    }

    private byte[] row(@Nullable Object[] values, int textStyle) {
        StringBuilder xml = new StringBuilder(80 * values.length).append("<row r=\"" + SheetPackage.ROW_NUMBER + "\">");
        int empty = xml.length();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value != null) {
                xml.append(cellStarts[i]);
                if (value instanceof String || !appendTyped(xml, value)) {
                    appendText(xml, i, Values.text(value), textStyle);
                }
            }
        }
        if (xml.length() == empty && values.length > 0) {
            xml.append(cellStarts[0]).append(" s=\"" + SheetPackage.NULL_ROW + "\"/>");
        }
        return xml.append("</row>\n").toString().getBytes(StandardCharsets.UTF_8);
    }

    private void appendText(StringBuilder xml, int column, String text, int style) {
        if (text.length() > CHARACTERS) {
            throw FileLayout.bad(
                    columns.get(column),
                    text.length() + " characters, and a cell holds " + CHARACTERS + ". Shorten it, or write CSV.");
        }
        boolean padded = !text.isEmpty() && (text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ');
        xml.append(" s=\"")
                .append(style)
                .append(padded ? "\" t=\"inlineStr\"><is><t xml:space=\"preserve\">" : "\" t=\"inlineStr\"><is><t>");
        XmlText.append(xml, text, true);
        xml.append("</t></is></c>");
    }

    /** Appends nothing if only text can hold the value. */
    private boolean appendTyped(StringBuilder xml, Object value) {
        if (value instanceof Boolean truth) {
            xml.append(truth ? " t=\"b\"><v>1</v></c>" : " t=\"b\"><v>0</v></c>");
            return true;
        } else if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) && appendNumber(xml, number);
        } else if (value instanceof LocalDate date) {
            return appendTime(xml, date, LocalTime.MIDNIGHT, SheetPackage.DATE);
        } else if (value instanceof LocalDateTime time) {
            return appendTime(xml, time.toLocalDate(), time.toLocalTime(), SheetPackage.TIMESTAMP);
        } else if (value instanceof OffsetDateTime time) {
            return zoned != null && appendTyped(xml, time.toLocalDateTime());
        }
        return value instanceof LocalTime time && appendTime(xml, null, time, SheetPackage.TIME);
    }

    private static boolean appendNumber(StringBuilder xml, Number value) {
        String text = Values.text(value);
        if (text.length() > CellStyle.PRECISION
                && (text.length() > 300
                        || new BigDecimal(text).stripTrailingZeros().precision() > CellStyle.PRECISION)) {
            return false;
        }
        int point = text.indexOf('.');
        int places = point < 0 ? 0 : text.length() - point - 1;
        // With no style, Excel would drop the zero of 19.90 and show twelve digits with an exponent.
        boolean styled = (value instanceof Long || value instanceof BigDecimal) && places <= SheetPackage.PLACES;
        append(xml, styled ? SheetPackage.DECIMALS + places : 0, text);
        return true;
    }

    private static boolean appendTime(StringBuilder xml, @Nullable LocalDate date, LocalTime time, int style) {
        long days = date == null ? 0 : date.toEpochDay() - CellStyle.EPOCH.toEpochDay();
        if (time.toNanoOfDay() % 1_000_000 != 0
                || (date != null && (days <= CellStyle.LEAP_DAY || date.getYear() > LAST_YEAR))) {
            return false;
        }
        long millis = time.getLong(ChronoField.MILLI_OF_DAY);
        append(xml, style, millis == 0 ? Long.toString(days) : Values.text(days + (double) millis / CellStyle.DAY));
        return true;
    }

    private static void append(StringBuilder xml, int style, String number) {
        xml.append(" s=\"").append(style).append("\"><v>").append(number).append("</v></c>");
    }

    @Override
    public long lineLimit() {
        return ROWS;
    }

    @Override
    public boolean needsConversion() {
        return true;
    }

    @Override
    public void convert(BufferedInputStream part, OutputStream file) throws IOException {
        workbook.write(part, file);
    }

    @Override
    public InputStream restore(Content file) {
        throw new EtlException("Rows cannot be added to the workbook " + file.name()
                + ". Move it away and run this again, to get a workbook of only the new rows.");
    }
}
