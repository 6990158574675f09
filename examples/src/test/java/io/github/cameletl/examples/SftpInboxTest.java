package io.github.cameletl.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.github.cameletl.EtlComponent;
import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.testing.SftpServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SftpInboxTest {

    @RegisterExtension
    static final GreenMailExtension MAIL = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    @Test
    void aGoodFileIsArchivedAndABadOneIsMovedAsideAndReported(@TempDir Path tmp) throws Exception {
        Example example = new Example("sftp-inbox", tmp);
        try (SftpServer server = new SftpServer(tmp.resolve("remote"));
                CamelContext camel = new DefaultCamelContext()) {
            Files.writeString(example.folder.resolve("known_hosts"), server.knownHost());
            Path outgoing = Files.createDirectory(server.root.resolve("outgoing"));
            for (String name : List.of("monday.csv", "tuesday.csv")) {
                Files.copy(example.folder.resolve("samples").resolve(name), outgoing.resolve(name));
                Files.createFile(outgoing.resolve(name + ".done"));
            }
            EtlComponent etl = camel.getComponent(EtlComponent.SCHEME, EtlComponent.class);
            etl.setWatch(false);
            example.addJobsTo(camel);
            camel.start();
            Map<String, String> places = Map.of(
                    "server",
                    server.address(),
                    "password",
                    SftpServer.PASSWORD,
                    "smtp",
                    "127.0.0.1:" + MAIL.getSmtp().getPort());

            RunResult result = etl.run("orders", RunOptions.DEFAULT.withParameters(places), null);

            assertThat(result)
                    .hasToString("Job \"orders\" stopped: 5 read, 2 written, 0 skipped, 3 rejected, 0 discarded");
            assertThat(example.sql("orders.db", "select * from orders"))
                    .containsExactly("1|Arden Tools|12", "3|Corvid Ltd|5");
            assertThat(outgoing.toFile().list()).containsExactlyInAnyOrder("archive", "failed");
            assertThat(outgoing)
                    .isDirectoryRecursivelyContaining("glob:**/archive/*/monday.csv.rejects.csv")
                    .isDirectoryRecursivelyContaining("glob:**/failed/*/tuesday.csv.rejects.csv");
            assertThat(MAIL.getReceivedMessages()).hasSize(1);
            assertThat(MAIL.getReceivedMessages()[0].getContent().toString()).contains("tuesday.csv line 3");
        }
    }
}
