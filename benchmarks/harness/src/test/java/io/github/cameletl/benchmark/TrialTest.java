package io.github.cameletl.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrialTest {

    private static final int ROWS = 300;

    @TempDir
    Path home;

    private Workspace workspace;

    @BeforeEach
    void open() throws IOException {
        workspace = new Workspace(home, Map.of());
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    /** The export task starts with the input in its table, which is what the copy task must end with. */
    private Trial finishedCopy() throws Exception {
        trial(Tasks.export(Dataset.CUSTOMERS)).prepare();
        return trial(Tasks.copy(Dataset.CUSTOMERS));
    }

    private Trial trial(Task task) throws IOException {
        return new Trial(workspace, Dbms.SQLITE, new Contender("test", Contender.Program.ETL, task), ROWS);
    }

    private static Trial.Expected copied() {
        return Trial.Expected.of(Tasks.copy(Dataset.CUSTOMERS), ROWS);
    }

    @Test
    void aTableThatHoldsTheInputPasses() throws Exception {
        Trial trial = finishedCopy();

        assertThatCode(() -> trial.verify(copied())).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM customer WHERE id = 7",
                "UPDATE customer SET balance = balance + 0.01 WHERE id = 7",
                "UPDATE customer SET notes = '' WHERE notes IS NULL",
                "UPDATE customer SET active = 1 - active WHERE id = 7",
                "UPDATE customer SET updated_at = updated_at || '.5' WHERE id = 7",
                "UPDATE customer SET email = 'User' || (3 - id) || '@Example.com' WHERE id <= 2"
            })
    void aLostOrChangedRowFails(String damage) throws Exception {
        Trial trial = finishedCopy();
        try (Connection connection = DriverManager.getConnection(
                        workspace.database(Dbms.SQLITE).url());
                Statement statement = connection.createStatement()) {
            statement.execute(damage);
        }

        assertThatThrownBy(() -> trial.verify(copied()))
                .hasMessageStartingWith("customer has")
                .hasMessageContaining("expected 300 rows");
    }

    @Test
    void anOutputFileMustHoldTheExpectedRows() throws Exception {
        Trial trial = trial(Tasks.export(Dataset.CUSTOMERS));
        Trial.Expected expected = Trial.Expected.of(Tasks.export(Dataset.CUSTOMERS), ROWS);
        assertThatThrownBy(() -> trial.verify(expected)).hasMessageStartingWith("file has 0 rows");

        Files.copy(Dataset.CUSTOMERS.file(workspace.cache(), ROWS), workspace.scratch("output.csv"));

        assertThatCode(() -> trial.verify(expected)).doesNotThrowAnyException();
    }

    @Test
    void theCountsOfTheRunAreCheckedAndNotThoseOfItsStages() throws Exception {
        Trial trial = trial(Tasks.duplicates());
        Path result = Files.writeString(home.resolve("result.json"), """
                {"stages": [{"written": 300}], "read": 300, "error": null, "written": 298, "rejected": 2}""");

        assertThatCode(() -> trial.verifyCounts(result, 2)).doesNotThrowAnyException();
        assertThatThrownBy(() -> trial.verifyCounts(result, 3))
                .hasMessageContaining("expected {read=300, rejected=3, written=297}");
    }

    @Test
    void theShareOfBadRowsIsAsStated() {
        assertThat(Trial.Expected.of(Tasks.duplicates(), 10_000).rejected()).isBetween(70L, 130L);
        assertThat(Trial.Expected.of(Tasks.checks(1000), 10_000).rejected()).isBetween(70L, 130L);
        assertThat(Trial.Expected.of(Tasks.checks(20_000), 10_000).rejected()).isBetween(1850L, 2150L);
    }
}
