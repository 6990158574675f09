package io.github.cameletl.cli;

import io.github.cameletl.EtlComponent;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Prepares a quick start, once for each build. It does what typical commands do, so that the JVM can archive the
 * classes that they load, and it unpacks SQLite's native library, which the driver would do at every start.
 */
public final class Training {
    private static final String ROWS = "id,name,born,balance\n1,Ada,1815-12-10,1.50\n2,\"Lin, K\",,2\n";

    private static final String PLAIN = """
            parameters: {input: rows.csv}
            connections:
              destination: {url: "jdbc:sqlite:training.db"}
            origin: {file: "{{input}}"}
            stages:
              - {table: person, create: true, clear: first}
            onError: {action: discardRecord, rejectFile: rejects.csv}
            """;

    private static final String SCRIPTED = """
            connections:
              destination: {url: "jdbc:sqlite:training.db"}
            origin: {query: select * from person, connection: destination, types: {balance: decimal}}
            stages:
              - table: person
                action: upsert
                match: [id]
                id: id
                map:
                  id: id
                  name: {script: "`${vals.name.trim().toLowerCase().replace(/,/g, '')} ${vals.balance * 2}`"}
                xref: {list: people, key: id}
              - file: out.csv
            operations:
              - when: afterRow
                script: if (Starfish.GetStageValue(0, '#Action') === 'Update') Starfish.LogMessage(JSON.stringify(vals.id))
            """;

    private Training() {}

    /** @param args the folder of the build */
    public static void main(String[] args) throws IOException, URISyntaxException, ClassNotFoundException {
        Path build = Path.of(args[0]);
        unpackSqlite(build);
        Path folder = Files.createDirectories(build.resolve("training"));
        Files.writeString(folder.resolve("rows.csv"), ROWS);
        Files.writeString(folder.resolve("bad.csv"), ROWS + "x,Bad,,\n");
        String plain =
                Files.writeString(folder.resolve("plain.etl.yaml"), PLAIN).toString();
        String scripted =
                Files.writeString(folder.resolve("scripted.etl.yaml"), SCRIPTED).toString();
        int worst = EtlMain.execute("run", plain, "--json");
        worst |= EtlMain.execute("run", plain, "-p", "input=bad.csv") ^ ExitCode.REJECTS;
        worst |= EtlMain.execute("run", scripted, "--json");
        // There is no server to talk to, so all that could take part is loaded.
        loadJarOf(EtlComponent.class);
        for (String driver : List.of("org.postgresql.Driver", "org.mariadb.jdbc.Driver")) {
            loadJarOf(Class.forName(driver));
        }
        System.out.println(worst == 0 ? "Trained" : "A training job failed");
        System.exit(ExitCode.OK);
    }

    private static void unpackSqlite(Path build) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (library != null) {
                Files.copy(library, build.resolve(name), StandardCopyOption.REPLACE_EXISTING);
                System.setProperty("org.sqlite.lib.path", build.toString());
            }
        }
    }

    private static void loadJarOf(Class<?> member) throws IOException, URISyntaxException {
        File file = new File(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (JarFile jar = new JarFile(file)) {
            jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .forEach(name ->
                            load(name.substring(0, name.lastIndexOf('.')).replace('/', '.')));
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, Training.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError needsAnOptionalLibrary) {
            System.out.println("Left out " + name);
        }
    }
}
