package io.github.cameletl.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainExportTest {

    @TempDir
    Path tmp;

    @Test
    void valuesThatPassThroughUnparsedAreSpeltLikeParsedOnes() {
        try (TestProject project = new TestProject(tmp, Database.POSTGRESQL)) {
            project.db.execute("create table t (i int8, n numeric, d date, ts timestamp, b bool)", """
                    insert into t values (-9223372036854775808, 19.90, '0007-05-01', '2025-07-01 09:00:00.120', true),
                      (0, -1e-20, '9999-12-31', '2025-07-01 00:00', false), (null, 'NaN', 'infinity', null, null)""");
            String job = "origin: {query: select * from t, connection: destination}\nstages: [{file: %s}]\n";

            project.run(job.formatted("passed.csv"));
            project.run(job.formatted("parsed.csv") + "operations: [{when: beforeRow, script: '1'}]");

            assertThat(project.read("passed.csv"))
                    .isEqualTo(project.read("parsed.csv"))
                    .contains("-9223372036854775808,19.90,0007-05-01,2025-07-01 09:00:00.12,true");
        }
    }
}
