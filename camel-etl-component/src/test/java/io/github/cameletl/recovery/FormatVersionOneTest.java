package io.github.cameletl.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens what the first release stored. If this fails, users' runs would be loaded twice after an upgrade: mend the
 * code, and never the dump or the jobs.
 */
class FormatVersionOneTest {

    @RegisterExtension
    static final GreenMailExtension MAIL = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    private static final String LOAD = """
            job: load
            parameters: {port: 0, batch: b7}
            mail: {uri: "smtp://127.0.0.1:{{port}}", from: etl@example.org}
            origin: {file: in.csv}
            stages: [{table: t}, {file: out.csv}]
            commitCount: 2
            onError: {action: discardRecord, rejectFile: bad.csv}
            operations:
              - {when: oncePerJob, variable: first, script: "Starfish.GetSetting('total') == '' ? 'fresh' : 'again'"}
              - when: afterRow
                script: |
                  Starfish.XRefWrite('ids', vals.id, 'n' + vals.n);
                  Starfish.XrefSetFlag('ids', vals.id, vals.id == 3);
                  Starfish.SaveSetting('total', Number(Starfish.GetSetting('total')) + Number(vals.n));
                  if (vals.id == 1) Starfish.SendEmail('a@example.org', 'Grüße', 'text');
              - when: beforeDisconnect
                script: |
                  Starfish.ReturnValue = ['@@VAR:first@@', Starfish.XRefRead('ids', 1), Starfish.XrefGetFlag('ids', 1),
                    Starfish.XrefGetFlag('ids', 3), Starfish.GetSetting('total')].join(' ');
            """;

    private static final String SYNC = """
            job: sync
            parameters: {region: north}
            origin:
              query: select * from s where region = '{{region}}'
              connection: destination
              watermark: at
            stages: [{table: synced}]
            """;

    @TempDir
    Path tmp;

    private TestProject project;

    @BeforeEach
    void restore() throws IOException {
        project = new TestProject(tmp, Database.SQLITE);
        project.write("etl-project.yaml", "name: shop\n" + project.read("etl-project.yaml"));
        project.write("in.csv", "id,n\n1,1\n2,zwölf\n3,3\n4,4\n5,5\n");
        try (InputStream dump = getClass().getResourceAsStream("/state/version-1.sql")) {
            project.db.execute(new String(dump.readAllBytes(), StandardCharsets.UTF_8).split(";\r?\n"));
        }
    }

    @AfterEach
    void closeProject() {
        project.close();
    }

    @Test
    void anUnfinishedRunResumesWithItsFileRejectsMailXrefsAndVariables() throws Exception {
        project.write(".out.csv.d85d3408c363.part", "id,n\n1,1\n3,3\n4,4\n");

        RunResult result = project.run(
                LOAD,
                RunOptions.DEFAULT.withParameters(
                        Map.of("port", Integer.toString(MAIL.getSmtp().getPort()))));

        assertThat(TestProject.summary(result)).isEqualTo("completeWithRejects 5=4+0+1+0");
        assertThat(result.returnValue()).isEqualTo("fresh n1 false true 13");
        assertThat(project.rows("select id from t order by id")).containsExactly("1", "3", "4", "5");
        assertThat(project.read("out.csv").lines()).containsExactly("id,n", "1,1", "3,3", "4,4", "5,5");
        assertThat(project.read("bad.csv")).hasLineCount(2).contains("zwölf", ",2,rejected,");
        MimeMessage[] mail = MAIL.getReceivedMessages();
        assertThat(mail).hasSize(1);
        assertThat(mail[0].getSubject()).isEqualTo("Grüße");
        assertThat(mail[0].getMessageID()).contains(result.runId());
    }

    @Test
    void aSyncGoesOnFromItsWatermarkAndKnowsItsRows() {
        assertThat(TestProject.summary(project.run(SYNC))).isEqualTo("complete 2=0+2+0+0");
        assertThat(project.rows("select max(run_no) from etl_run where job = 'sync'"))
                .containsExactly("2");
    }
}
