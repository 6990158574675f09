package io.github.cameletl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.cameletl.engine.Counts;
import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.Job;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import io.github.cameletl.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NorthwindMigrationTest {

    private static final Path DATA =
            Path.of(System.getProperty("etl.root")).resolveSibling("shared/data/northwind-csv");

    @ParameterizedTest
    @EnumSource(
            value = Database.class,
            names = {"SQLITE", "POSTGRESQL"})
    void everyLineArrivesOnceUnderItsOrderAndItsCustomer(Database kind, @TempDir Path tmp) throws IOException {
        assumeTrue(Files.isDirectory(DATA), "The Northwind data is absent.");
        try (TestProject project = new TestProject(tmp, kind)) {
            String id = "id " + project.db.identity();
            project.db.execute(
                    "create table account (" + id + ", code text unique, name text)",
                    "create table contact (" + id
                            + ", account_id bigint unique references account (id), last_name text)",
                    "create table sale (" + id
                            + ", number int unique, account_id bigint not null references account (id), shipped timestamp)",
                    "create table line (" + id
                            + ", sale_id bigint not null references sale (id), product int, quantity int, unique (sale_id, product))");
            Job accounts = addJobs(project);

            RunResult first = project.run(accounts, RunOptions.DEFAULT);
            RunResult second = project.run(accounts, RunOptions.DEFAULT);

            assertThat(first.error()).isNull();
            assertThat(inserts(first)).containsExactly(91L, 91L, 830L, 2155L);
            assertThat(inserts(second)).containsExactly(0L, 0L, 0L, 0L);
            Map<String, String> customers = records("orders.csv").collect(Collectors.toMap(r -> r[0], r -> r[1]));
            assertThat(project
                            .rows("select code, number, product, quantity from line"
                                    + " join sale on sale.id = sale_id join account on account.id = account_id")
                            .stream()
                            .sorted())
                    .isEqualTo(records("order_details.csv")
                            .map(r -> String.join("|", customers.get(r[0]), r[0], r[1], r[3]))
                            .sorted()
                            .toList());
        }
    }

    private static Job addJobs(TestProject project) throws IOException {
        Map<String, List<Map<String, String>>> lines = records("order_details.csv")
                .collect(Collectors.groupingBy(
                        r -> r[0],
                        Collectors.mapping(r -> Map.of("product", r[1], "quantity", r[3]), Collectors.toList())));
        project.write(
                "orders.csv",
                records("orders.csv")
                        .map(r -> String.join(
                                ",",
                                r[0],
                                r[1],
                                r[5],
                                '"' + Json.write(lines.get(r[0])).replace("\"", "\"\"") + '"'))
                        .collect(Collectors.joining("\n", "number,customer,shipped,lines\n", "\n")));
        String customers =
                "origin: {file: " + Json.write(DATA.resolve("customers.csv").toString()) + "}\n";
        project.write("contacts.etl.yaml", customers + """
                stages:
                  - table: contact
                    action: upsert
                    match: account_id
                    map:
                      account_id: {xref: accounts, key: customerID}
                      last_name: {script: "Starfish.ParseName(vals.contactName, 'Last')"}
                next: orders
                """);
        project.write("orders.etl.yaml", """
                origin: {file: orders.csv, nullText: NULL}
                operations: [{when: beforeRow, script: Starfish.SetQueuedJSON(vals.lines)}]
                stages:
                  - table: sale
                    action: upsert
                    match: number
                    map: {number: number, shipped: shipped, account_id: {xref: accounts, key: customer}}
                  - table: line
                    repeat: true
                    action: upsert
                    match: [sale_id, product]
                    map: {sale_id: {stage: sale}, product: {queued: product}, quantity: {queued: quantity}}
                """);
        return project.add(customers + """
                stages:
                  - table: account
                    action: upsert
                    match: code
                    map: {code: customerID, name: companyName}
                    xref: {list: accounts, key: customerID}
                next: contacts
                """);
    }

    /** The leading fields of these files are never quoted. */
    private static Stream<String[]> records(String file) throws IOException {
        return Files.readAllLines(DATA.resolve(file)).stream().skip(1).map(line -> line.split(","));
    }

    private static Stream<Long> inserts(RunResult head) {
        return Stream.concat(Stream.of(head), head.chain().stream())
                .flatMap(result -> result.stages().stream())
                .map(Counts.StageCounts::inserted);
    }
}
