package io.github.cameletl.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, on a folder with a small job. */
abstract class InFolder {
    static final String JOB = """
            parameters: {input: people.csv}
            connections:
              destination: {url: "jdbc:sqlite:people.db"}
            origin: {file: "{{input}}"}
            stages:
              - table: person
            onError: {action: discardRecord}
            """;

    @TempDir
    Path folder;

    String input = "";

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** The job, with its table and the given rows. */
    Path job(String rows) throws IOException, SQLException {
        sql("create table person (id integer primary key, name varchar(5) not null)");
        write("people.csv", "id,name\n" + rows);
        return write("people.etl.yaml", JOB);
    }

    String url() {
        return "jdbc:sqlite:" + folder.resolve("people.db");
    }

    /** The first column of the result, if there is one. */
    List<String> sql(String sql) throws SQLException {
        List<String> column = new ArrayList<>();
        try (var connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    column.add(rows.getString(1));
                }
            }
        }
        return column;
    }

    List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    Outcome etl(Object... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        int code = EtlCommand.execute(
                new Terminal(in, out, err, false),
                Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Outcome(code, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }
}
