package io.github.cameletl.endpoint;

import io.github.cameletl.EtlComponent;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.SftpServer;
import io.github.cameletl.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project on SQLite with a table {@code t}, whose jobs load an inbox only when they are run. */
abstract class EndpointFixture {

    @TempDir
    Path tmp;

    TestProject project;

    @BeforeEach
    void openProject() {
        project = new TestProject(tmp, Database.SQLITE);
        component().setWatch(false);
        project.db.execute("create table t (id int primary key, n int)");
    }

    @AfterEach
    void closeProject() {
        project.close();
    }

    EtlComponent component() {
        return project.camel.getComponent(EtlComponent.SCHEME, EtlComponent.class);
    }

    String run(String yaml) {
        return TestProject.summary(project.run(yaml));
    }

    List<String> table() {
        return project.rows("select id, n from t order by id");
    }

    /** Writes a file that is old enough to count as settled. */
    void drop(String name, String content) throws IOException {
        Files.setLastModifiedTime(
                project.write(name, content),
                java.nio.file.attribute.FileTime.from(Instant.now().minusSeconds(60)));
    }

    /** The files under a folder, with {@code *} for each run's own folder. */
    List<String> files(String folder) throws IOException {
        Path root = tmp.resolve(folder);
        try (Stream<Path> files = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
            return files.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file)
                            .toString()
                            .replace('\\', '/')
                            .replaceAll("\\d{8}T\\d{6}Z-\\w{8}", "*"))
                    .sorted()
                    .toList();
        }
    }

    String contentOf(String name) throws IOException {
        try (Stream<Path> files = Files.walk(tmp)) {
            return Files.readString(
                    files.filter(file -> file.endsWith(name)).findFirst().orElseThrow());
        }
    }

    /** Lets jobs use {@code {{sftp}}/folder?{{signIn}}}, with the password as a parameter of its own. */
    String sftpUri(SftpServer server, String folder) {
        project.write("known_hosts", server.knownHost());
        project.camel.getPropertiesComponent().addOverrideProperty("password", SftpServer.PASSWORD);
        return "sftp://etl@" + server.address() + "/" + folder
                + "?password={{password}}&knownHostsFile=known_hosts&maximumReconnectAttempts=0";
    }
}
