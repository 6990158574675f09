package io.github.cameletl.benchmark.spring;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/** The SQL side of each step. Whatever needs no key back goes in one JDBC batch a chunk. */
final class Writers {

    private static final String CONTACT =
            "INSERT INTO contact (account_id, full_name, email, balance) VALUES (?, ?, ?, ?)";

    /** Runs an insert for each item and returns the ids, which {@code JdbcBatchItemWriter} cannot do. */
    interface Keys {
        List<Long> insert(String sql, List<Item> items);
    }

    private final DataSource database;
    private final JdbcTemplate jdbc;
    private final boolean mariadb;

    Writers(DataSource database, boolean mariadb) {
        this.database = database;
        this.jdbc = new JdbcTemplate(database);
        this.mariadb = mariadb;
    }

    ItemWriter<Item> insert(String table, Layout layout) {
        return batch(insertSql(table, layout.names()));
    }

    ItemWriter<Item> upsert(String table, Layout layout) {
        return batch(upsertSql(table, layout.names()));
    }

    ItemWriter<Item> crm(Layout layout, Keys keys) {
        String account = upsertSql("account", List.of("name", "country"));
        ItemWriter<Item> xrefs = batch("INSERT INTO xref VALUES ('contacts', ?, ?)");
        var id = layout.field("id");
        var company = layout.field("company");
        var country = layout.field("country");
        var name = layout.field("full_name");
        var email = layout.field("email");
        var balance = layout.field("balance");
        return chunk -> {
            List<? extends Item> rows = chunk.getItems();
            List<Long> accounts =
                    keys.insert(account, map(rows, (row, i) -> new Item(company.apply(row), country.apply(row))));
            List<Long> contacts = keys.insert(
                    CONTACT,
                    map(
                            rows,
                            (row, i) -> new Item(
                                    accounts.get(i),
                                    name.apply(row),
                                    String.valueOf(email.apply(row)).toLowerCase(Locale.ROOT),
                                    balance.apply(row))));
            xrefs.write(new Chunk<>(map(
                    rows,
                    (row, i) -> new Item(
                            String.valueOf(id.apply(row)), contacts.get(i).toString()))));
        };
    }

    ItemWriter<Item> children(Layout layout) {
        var name = layout.field("full_name");
        var email = layout.field("email");
        List<Child> children = List.of(
                child(layout, "employment", "company", "country"),
                child(layout, "wallet", "balance", "active"),
                child(layout, "remark", "updated_at", "notes"));
        return chunk -> {
            List<? extends Item> rows = chunk.getItems();
            List<Long> people = keysOneByOne(
                    "INSERT INTO person (full_name, email) VALUES (?, ?)",
                    map(rows, (row, i) -> new Item(name.apply(row), email.apply(row))));
            for (Child child : children) {
                child.write(rows, people);
            }
        };
    }

    private interface Child {
        void write(List<? extends Item> rows, List<Long> parents) throws Exception;
    }

    private Child child(Layout layout, String table, String firstColumn, String secondColumn) {
        ItemWriter<Item> writer = batch(insertSql(table, List.of("person_id", firstColumn, secondColumn)));
        var first = layout.field(firstColumn);
        var second = layout.field(secondColumn);
        return (rows, parents) -> writer.write(
                new Chunk<>(map(rows, (row, i) -> new Item(parents.get(i), first.apply(row), second.apply(row)))));
    }

    /** Reads the whole table once, which is the quickest cache. */
    ItemWriter<Item> lookup(Layout layout) {
        Map<Object, Long> accounts = new HashMap<>();
        jdbc.query("SELECT name, id FROM account", (RowCallbackHandler)
                row -> accounts.put(row.getString(1), row.getLong(2)));
        ItemWriter<Item> contacts = batch(CONTACT);
        var company = layout.field("company");
        var name = layout.field("full_name");
        var email = layout.field("email");
        var balance = layout.field("balance");
        return chunk -> contacts.write(new Chunk<>(map(
                chunk.getItems(),
                (row, i) -> new Item(
                        accounts.get(company.apply(row)), name.apply(row), email.apply(row), balance.apply(row)))));
    }

    List<Long> keysOneByOne(String sql, List<Item> items) {
        List<Long> keys = new ArrayList<>();
        jdbc.execute(sql + " RETURNING id", (PreparedStatement statement) -> {
            for (Item item : items) {
                item.bind(statement);
                collect(statement.executeQuery(), keys);
            }
            return keys;
        });
        return keys;
    }

    /** Leans on the PostgreSQL driver, which returns the keys of a batch in order. */
    List<Long> keysInOneBatch(String sql, List<Item> items) {
        List<Long> keys = new ArrayList<>();
        jdbc.execute((ConnectionCallback<List<Long>>) connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql, new String[] {"id"})) {
                for (Item item : items) {
                    item.bind(statement);
                    statement.addBatch();
                }
                statement.executeBatch();
                collect(statement.getGeneratedKeys(), keys);
            }
            return keys;
        });
        return keys;
    }

    private static void collect(ResultSet result, List<Long> keys) throws SQLException {
        try (result) {
            while (result.next()) {
                keys.add(result.getLong(1));
            }
        }
    }

    private static List<Item> map(List<? extends Item> rows, BiFunction<Item, Integer, Item> mapping) {
        List<Item> mapped = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            mapped.add(mapping.apply(rows.get(i), i));
        }
        return mapped;
    }

    private ItemWriter<Item> batch(String sql) {
        return new JdbcBatchItemWriterBuilder<Item>()
                .dataSource(database)
                .sql(sql)
                .itemPreparedStatementSetter(Item::bind)
                .assertUpdates(false)
                .build();
    }

    private static String insertSql(String table, List<String> columns) {
        return "INSERT INTO " + table + " (" + String.join(", ", columns) + ") VALUES ("
                + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
    }

    /** The first column is the key. */
    private String upsertSql(String table, List<String> columns) {
        return insertSql(table, columns)
                + (mariadb ? " ON DUPLICATE KEY UPDATE " : " ON CONFLICT (" + columns.get(0) + ") DO UPDATE SET ")
                + columns.stream()
                        .skip(1)
                        .map(column -> column + (mariadb ? " = VALUES(" + column + ")" : " = excluded." + column))
                        .collect(Collectors.joining(", "));
    }
}
