package io.github.cameletl.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.RunResult;
import io.github.cameletl.jdbc.dialect.Dialect;
import io.github.cameletl.state.StateSchema;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import io.github.cameletl.testing.TestProject;
import io.github.cameletl.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateTablesTest extends ProjectFixture {

    private static final String LINKED = COPY.replace("table: t", "table: t, id: n, xref: {list: ids, key: id}");

    @OnEachDatabase
    void aNewerFormatIsRefusedBeforeAnythingIsWritten(Database kind) {
        open(kind);
        input(1);
        run(COPY);
        project.db.execute("update etl_format set format_version = 2");

        assertThat(run(COPY)).startsWith("failed 0=0").contains("format version 2", "Upgrade");
        assertEachRowOnce(1);
        assertThat(project.db.count("etl_run")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRoleThatMayNotCreateTablesIsToldWhichGuaranteeItHas(boolean dbaMadeThem) throws SQLException {
        open(Database.POSTGRESQL);
        String role = "loader_" + dbaMadeThem;
        project.db.execute("create role " + role + " login", "revoke create on schema public from public");
        if (dbaMadeThem) {
            try (var connection = project.db.connect()) {
                project.db.execute(StateSchema.script(Dialect.of(connection)).toArray(String[]::new));
            }
        }
        project.db.execute("grant select, insert, update, delete on all tables in schema public to " + role);
        String job = "connections: {destination: "
                + Json.write(project.db.url().replace("user=postgres", "user=" + role)) + "}\n" + LINKED;
        input(5, 4);

        RunResult failed = project.run(job);
        input(5);
        RunResult resumed = project.run(job);

        assertThat(TestProject.summary(failed)).startsWith("failed 2=2");
        assertThat(TestProject.summary(resumed)).isEqualTo("complete 5=5+0+0+0");
        assertEachRowOnce(5);
        assertThat(List.of(failed, resumed)).allSatisfy(result -> {
            assertThat(result.exactlyOnce()).isEqualTo(dbaMadeThem);
            assertThat(result.warnings().toString().contains("etl schema")).isNotEqualTo(dbaMadeThem);
        });
        assertThat(Files.exists(tmp.resolve(".etl"))).isNotEqualTo(dbaMadeThem);
    }

    @Test
    void xrefsReachAStateDatabaseWhoseCommitWasLost() throws IOException {
        open(Database.SQLITE);
        input(5);
        try (TestDatabase state = Database.POSTGRESQL.create(tmp);
                Proxy proxy = new Proxy(state)) {
            String job = "connections: {state: " + Json.write(proxy.url()) + "}\n" + LINKED;
            Watcher.afterWindow(project, 1, () -> proxy.cutAt(1, Proxy.Cut.BEFORE));

            assertThat(run(job + "retryFor: 0")).startsWith("failed");
            assertThat(ids()).isEqualTo("1 2 3 4");
            assertThat(state.count("etl_xref")).isEqualTo(2);

            assertThat(run(job)).isEqualTo("complete 5=5+0+0+0");
            assertEachRowOnce(5);
            assertThat(state.count("etl_xref")).isEqualTo(5);
            assertThat(project.db.count("etl_outbox")).isZero();
        }
    }
}
