package io.github.cameletl.benchmark;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** A seeded series of customers: accents, quotes, commas, line breaks and empty cells included. */
final class Customers implements Supplier<Line> {

    static final List<Column> COLUMNS = List.of(
            new Column("id", Kind.INTEGER, "bigint PRIMARY KEY"),
            new Column("full_name", Kind.TEXT, "varchar(80) NOT NULL"),
            new Column("email", Kind.TEXT, "varchar(120)"),
            new Column("company", Kind.TEXT, "varchar(80)"),
            new Column("country", Kind.TEXT, "char(2)"),
            new Column("balance", Kind.DECIMAL, "numeric(12,2)"),
            new Column("signed_up", Kind.DATE, "date"),
            new Column("updated_at", Kind.TIMESTAMP, "{timestamp}"),
            new Column("active", Kind.BOOLEAN, "boolean"),
            new Column("notes", Kind.TEXT, "text"));

    static final int PER_COMPANY = 5;

    private static final List<String> FIRST =
            List.of("Ida", "René", "Chloë", "Jun", "Vera", "Samir", "Ama", "Bjørn", "Anna Lee", "Hiro");
    private static final List<String> LAST =
            List.of("Mensah", "Köhler", "D'Arcy", "Suárez", "Kowal", "Petrova", "Hayashi", "Brown", "Khoury");
    private static final List<String> COUNTRIES = List.of("CA", "AT", "MX", "KR", "GH", "CZ", "ES", "ID");
    private static final List<String> NOTES =
            List.of("", "", "", "invoice due", "write first, then call", "wrote \"later\"", "first half\nsecond");
    private static final LocalDateTime EPOCH = LocalDateTime.of(2020, 1, 1, 0, 0);

    private final SplittableRandom random;
    private final int companies;
    private final int repeatPercent;
    private int highestId;

    Customers(int rows, long seed, int repeatPercent) {
        this.random = new SplittableRandom(seed);
        this.companies = Math.max(1, rows / PER_COMPANY);
        this.repeatPercent = repeatPercent;
    }

    static int indexOf(String column) {
        return COLUMNS.stream().map(Column::name).toList().indexOf(column);
    }

    static String company(int number) {
        return "Company " + number;
    }

    /** Balances are spread evenly below 100,000, so a minimum of 1000 refuses 1% of the rows. */
    @Override
    public Line get() {
        boolean repeat = highestId > 0 && random.nextInt(100) < repeatPercent;
        int id = repeat ? 1 + random.nextInt(highestId) : ++highestId;
        LocalDateTime moment = EPOCH.plusSeconds(random.nextInt(200_000_000));
        String date = moment.toLocalDate().toString();
        return new Line(
                List.of(
                        Integer.toString(id),
                        pick(FIRST) + " " + pick(LAST),
                        "User" + id + "@Example.com",
                        company(random.nextInt(companies)),
                        pick(COUNTRIES),
                        BigDecimal.valueOf(random.nextInt(10_000_000), 2).toPlainString(),
                        date,
                        date + " " + moment.toLocalTime() + (moment.getSecond() == 0 ? ":00" : ""),
                        Boolean.toString(random.nextBoolean()),
                        pick(NOTES)),
                repeat);
    }

    /** The next customer, with notes of 2 to 6 KB in three paragraphs. */
    Line withLongNotes() {
        StringBuilder notes = new StringBuilder("\"Minutes\",");
        for (int paragraph = 0; paragraph < 3; paragraph++) {
            for (int words = random.nextInt(70, 200); words > 0; words--) {
                notes.append(' ').append(pick(LAST)).append(random.nextInt(1000));
            }
            notes.append(paragraph < 2 ? ".\n" : ".");
        }
        List<String> cells = new ArrayList<>(get().cells());
        cells.set(cells.size() - 1, notes.toString());
        return new Line(cells, false);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
