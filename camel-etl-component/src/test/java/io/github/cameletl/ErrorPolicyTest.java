package io.github.cameletl;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.RunResult;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ErrorPolicyTest {

    @TempDir
    Path tmp;

    @ParameterizedTest
    @EnumSource(Database.class)
    void discardTransactionDropsWholeWindowsAndStopsPastTheLimit(Database kind) {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute("create table t (id int primary key, n int)", "insert into t values (999, 0)");
            project.write(
                    "in.csv",
                    IntStream.rangeClosed(1, 80)
                            .mapToObj(i -> i == 13 ? "13,x" : i == 37 ? "1,37" : i == 52 ? "52,1,1" : i + "," + i)
                            .collect(Collectors.joining("\n", "id,n\n", "\n")));

            RunResult result = project.run("""
                    origin: {file: in.csv}
                    stages: [{table: t, clear: first}]
                    commitCount: 10
                    onError: {action: discardTransaction, stopLimit: 2, rejectFile: errors.csv}
                    """);

            assertThat(summary(result)).startsWith("stopped 60=30+0+3+27 Job \"test\", row 52 (in.csv line 53)");
            assertThat(project.rows("select id from t order by id"))
                    .isEqualTo(IntStream.rangeClosed(1, 50)
                            .filter(i -> (i - 1) / 10 % 2 == 0)
                            .mapToObj(Integer::toString)
                            .toList());
            assertThat(project.read("errors.csv").lines()).hasSize(31);
        }
    }
}
