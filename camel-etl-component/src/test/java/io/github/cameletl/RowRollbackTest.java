package io.github.cameletl;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.github.cameletl.engine.RowTrace;
import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.Job;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a row's scripts do stands or falls with the row, and a preview keeps none of it. */
class RowRollbackTest {

    @RegisterExtension
    static final GreenMailExtension SERVER = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    @TempDir
    Path tmp;

    @ParameterizedTest
    @EnumSource(Database.class)
    void aRowThatIsRolledBackLeavesNoXrefVariableCacheEntryOrMail(Database kind) {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute(
                    "create table t (id " + project.db.identity() + ", k int, u int unique)",
                    "create table last (k int primary key check (k <> 2), cached varchar(9))");
            project.write("in.csv", "k,u\n1,1\n2,2\n3,1\n4,4\n5,5\n");

            RunResult result = project.run(mail() + """
                    origin: {file: in.csv}
                    stages:
                      - {table: t, xref: {list: t, key: k}}
                      - table: last
                        map:
                          k: k
                          cached: {script: "Starfish.ExecScalarCache('select k from t where k > 1')"}
                    operations:
                      - when: beforeRow
                        script: |
                          Starfish.SaveSetting("rows", Starfish.GetSetting("rows") + vals.k)
                          Starfish.XRefWrite("seen", vals.k, "x")
                          Starfish.SendEmail("ann@example.org", "Row " + vals.k, "")
                      - {when: afterRow, script: "if (vals.k == 4) throw 'no'"}
                    onError: {action: discardRecord, rejectFile: rejects.csv}
                    """);

            assertThat(summary(result)).isEqualTo("completeWithRejects 5=2+0+3+0");
            assertThat(project.read("rejects.csv").lines().skip(1).map(line -> line.charAt(1)))
                    .containsExactly('2', '3', '4');
            assertThat(project.rows("select k, cached from last order by k")).containsExactly("1|", "5|5");
            assertThat(project.rows("select old_id, new_id from etl_xref where list = 't' order by old_id"))
                    .isEqualTo(project.rows("select k, id from t order by k"));
            assertThat(project.rows("select old_id from etl_xref where list = 'seen' order by 1"))
                    .containsExactly("1", "5");
            assertThat(project.rows("select content from etl_variable")).containsExactly("15");
            assertThat(subjects()).containsExactly("Row 1", "Row 5");
        }
    }

    @ParameterizedTest
    @CsvSource({"discardRecord, 3=2+0+1+0, 2, 1", "discardTransaction, 3=0+0+1+2, 0, 3"})
    void aFailedStatementThatAScriptCatchesCostsPostgresNoOtherRow(String action, String counts, int kept, int listed) {
        try (TestProject project = new TestProject(tmp, Database.POSTGRESQL)) {
            project.db.execute("create table t (qty int check (qty > 0))");
            project.write("in.csv", "qty\n4\n-1\n6\n");

            RunResult result = project.run("""
                    origin: {file: in.csv}
                    stages: [{table: t}]
                    operations: [{when: afterRow, script: "try { Starfish.SmartLookup('absent', 'id', '') } catch (e) {}"}]
                    onError: {action: %s, rejectFile: rejects.csv}
                    """.formatted(action));

            assertThat(summary(result)).isEqualTo("completeWithRejects " + counts);
            assertThat(project.db.count("t")).isEqualTo(kept);
            assertThat(project.read("rejects.csv").lines()).hasSize(1 + listed);
        }
    }

    @Test
    void aRowsMailHasAllItsPartsAndABadAddressRejectsTheRow() throws Exception {
        try (TestProject project = new TestProject(tmp, Database.SQLITE)) {
            project.write("files/terms.txt", "terms");
            project.write("in.csv", "to,subject\nann@example.org,\"Hi\r\nX-Extra: 1\"\nnot an address,Lost\n");

            RunResult result = project.run(mail() + """
                    origin: {file: in.csv}
                    operations:
                      - when: afterRow
                        script: |
                          Starfish.SendEmail(vals.to, vals.subject, "<p>Zoë</p>", "shop@example.org", "Shop",
                              "cat@example.org", "dan@example.org", true, "terms.txt")
                    onError: discardRecord
                    """);

            assertThat(result.rejected()).isOne();
            assertThat(SERVER.getReceivedMessages()).hasSize(3);
            MimeMessage letter = SERVER.getReceivedMessages()[0];
            assertThat(letter.getHeader("X-Extra")).isNull();
            assertThat(letter.getHeader("Bcc")).isNull();
            assertThat(letter.getHeader("From")).containsExactly("Shop <shop@example.org>");
            assertThat(letter.getHeader("Cc")).containsExactly("cat@example.org");
            MimeMultipart parts = (MimeMultipart) letter.getContent();
            assertThat(parts.getBodyPart(0).isMimeType("text/html")).isTrue();
            assertThat(parts.getBodyPart(0).getContent()).isEqualTo("<p>Zoë</p>");
            assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("terms.txt");
        }
    }

    @Test
    void mailOutsideARowLeavesAtOnceAndAFailureIsMailed() {
        try (TestProject project = new TestProject(tmp, Database.SQLITE)) {
            project.write("in.csv", "k\n1\n");

            RunResult result = project.run(mail() + """
                    origin: {file: in.csv}
                    operations:
                      - when: afterQuery
                        script: |
                          Starfish.SendEmail("ann@example.org", "Started", "")
                          Starfish.EndJob(Starfish.SendEmail("not an address", "Lost", ""))
                    onError: {mailTo: ann@example.org}
                    """);

            assertThat(summary(result)).contains("failed", "not an address");
            assertThat(result.warnings()).anyMatch(warning -> warning.contains("was not sent"));
            assertThat(subjects()).containsExactly("Started", "Job \"test\" failed");
        }
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aPreviewMeetsTheRealConstraintsAndLeavesNothing(Database kind) {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute(
                    "create table t (id " + project.db.identity() + ", k int unique)",
                    "create table child (parent bigint references t (id), note varchar(20))");
            project.write("in.csv", "k\n1\n1\n2\n");
            Job job = project.add(mail() + """
                    origin: {file: in.csv}
                    stages:
                      - {table: t, xref: {list: t, key: k}}
                      - {table: child, map: {parent: {xref: t, key: k}, note: {script: Starfish.PreviewMode}}}
                      - {file: out.csv}
                    operations:
                      - {when: oncePerJob, script: "Starfish.SaveSetting('a', 1); Starfish.SendEmail('ann@example.org', 'Start', '')"}
                      - {when: afterRow, script: "Starfish.WriteFile('row.txt', ''); Starfish.SendEmail('ann@example.org', 'Row', '')"}
                    commitCount: 1
                    onError: {action: discardRecord, rejectFile: rejects.csv}
                    """);

            RunResult preview = project.run(job, RunOptions.DEFAULT.with(RunOptions.Flag.PREVIEW));

            assertThat(summary(preview)).isEqualTo("completeWithRejects 3=2+0+1+0");
            assertThat(preview.preview())
                    .extracting(RowTrace::outcome)
                    .containsExactly("written", "rejected", "written");
            RowTrace last = preview.preview().get(2);
            assertThat(last.steps()).extracting(RowTrace.Step::action).containsOnly("Insert");
            assertThat(last.steps().get(1).values().values())
                    .map(String::valueOf)
                    .containsExactly(last.steps().get(0).id(), "true");
            assertThat(last.notes()).containsExactly("would call WriteFile", "would send \"Row\" to ann@example.org");
            assertThat(subjects()).isEmpty();
            assertThat(tmp.toFile().list())
                    .doesNotContain("files", "out.csv", "rejects.csv", ".etl")
                    .noneMatch(name -> name.contains("out.csv"));
            assertThatThrownBy(() -> project.db.count("etl_run")).isInstanceOf(IllegalStateException.class);
            project.db.execute("insert into t (k) values (9)");
            assertThat(project.rows("select id, k from t")).containsExactly("1|9");
        }
    }

    private static String mail() {
        return "mail: {uri: 'smtp://127.0.0.1:" + SERVER.getSmtp().getPort() + "', from: etl@example.org}\n";
    }

    private static List<String> subjects() {
        return Stream.of(SERVER.getReceivedMessages())
                .map(letter -> assertDoesNotThrow(letter::getSubject))
                .toList();
    }
}
