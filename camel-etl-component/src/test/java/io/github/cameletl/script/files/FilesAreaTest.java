package io.github.cameletl.script.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.RowFault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilesAreaTest {

    private static final int CHECKSUM = 16;
    private static final int SIZE = 24;

    @TempDir
    Path temp;

    private Path root;
    private FilesArea area;

    @BeforeEach
    void createArea() {
        root = temp.resolve("files");
        area = new FilesArea(root, new Limits(100, 1000, 5));
    }

    @Test
    void writesAndReadsUtf8() throws IOException {
        assertThat(area.read("in/a.txt")).isEmpty();
        assertThat(area.write("in/a.txt", "old")).isTrue();
        assertThat(area.write("in\\a.txt", "\uFEFFZoë 日本")).isTrue();
        assertThat(area.read("in/./x/../a.txt")).isEqualTo("Zoë 日本");
        assertThat(area.readBytes("in/a.txt")).isEqualTo("\uFEFFZoë 日本".getBytes(StandardCharsets.UTF_8));
        assertThat(tree()).containsExactly("files", "files/in", "files/in/a.txt");
    }

    @Test
    void aFailedWriteKeepsTheOldFile() throws IOException {
        area.write("a", "old");
        assertThat(area.write("a", "lone \ud800")).isFalse();
        assertThat(area.read("a")).isEqualTo("old");
        assertThat(tree()).containsExactly("files", "files/a");
    }

    @Test
    void refusesToReadWhatItCannotGiveExactly() throws IOException {
        area.write("big", "x".repeat(101));
        Files.write(root.resolve("latin"), new byte[] {'c', (byte) 0xe9});
        refused(() -> area.read("big"), "101 bytes, limit 100");
        refused(() -> area.read("latin"), "not UTF-8");
        refused(() -> area.readBytes("none"), "no file \"none\"");
    }

    @Test
    void movesCopiesAndDeletesWithoutReplacing() throws IOException {
        area.write("a", "1");
        area.write("taken", "2");
        assertThat(area.copy("a", "x/b")).isTrue();
        assertThat(area.move("a", "y/c")).isTrue();
        assertThat(List.of(area.move("a", "d"), area.copy("a", "d"), area.delete("a"), area.exists("a")))
                .containsOnly(false);
        assertThat(List.of(area.move("x/b", "taken"), area.copy("x/b", "taken"), area.delete("x"), area.exists("x")))
                .containsOnly(false);
        assertThat(area.read("x/b") + area.read("y/c") + area.read("taken")).isEqualTo("112");
        assertThat(area.exists("x/b")).isTrue();
        assertThat(area.delete("x/b")).isTrue();
        assertThat(tree()).containsExactly("files", "files/taken", "files/x", "files/y", "files/y/c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../out/x",
                "a/../../out/x",
                "..\\out\\x",
                "../files2/x",
                "ABSOLUTE",
                "C:\\x",
                "link/x",
                "link/new/y",
                "file-link",
                "dangling",
                "nul\0"
            })
    void refusesAPathThatLeavesTheArea(String given) throws IOException {
        Path outside =
                Files.writeString(Files.createDirectory(temp.resolve("out")).resolve("x"), "kept");
        String name = given.replace("ABSOLUTE", outside.toString());
        area.write("a", "1");
        Files.createSymbolicLink(root.resolve("link"), outside.getParent());
        Files.createSymbolicLink(root.resolve("file-link"), outside);
        Files.createSymbolicLink(root.resolve("dangling"), temp.resolve("out/none"));
        archive("fine", "1", name, "2");
        List<String> before = tree();
        Stream.<ThrowingCallable>of(
                        () -> area.exists(name),
                        () -> area.read(name),
                        () -> area.readBytes(name),
                        () -> area.write(name, "2"),
                        () -> area.delete(name),
                        () -> area.move("a", name),
                        () -> area.move(name, "b"),
                        () -> area.copy("a", name),
                        () -> area.copy(name, "b"),
                        () -> area.zip(name, "b"),
                        () -> area.zip("d", name),
                        () -> area.extract(name, "d"),
                        () -> area.extract("a.zip", name),
                        () -> area.extract("a.zip", ""))
                .forEach(call -> refused(call, name));
        refused(() -> area.zip("", "all.zip"), "symbolic link");
        assertThat(tree()).isEqualTo(before);
        assertThat(outside).hasContent("kept");
    }

    @Test
    void worksWhenTheAreaIsItselfALink() throws IOException {
        Files.createSymbolicLink(root, Files.createDirectory(temp.resolve("real")));
        assertThat(area.write("a", "1")).isTrue();
        assertThat(area.read("a")).isEqualTo("1");
    }

    @Test
    void anArchiveGivesBackTheFolderThatItWasMadeOf() throws IOException {
        area.write("d/a", "1");
        area.write("d/sub/b", "2");
        Files.createDirectory(root.resolve("d/empty"));
        area.write("e/a", "old");
        assertThat(area.zip("d", "d/all.zip")).isTrue();
        assertThat(area.zip("d", "d/all.zip")).isTrue();
        assertThat(area.extract("d/all.zip", "e")).isTrue();
        assertThat(tree().stream().filter(name -> !name.startsWith("files/d")))
                .containsExactly("files", "files/e", "files/e/a", "files/e/empty", "files/e/sub", "files/e/sub/b");
        assertThat(area.read("e/a") + area.read("e/sub/b")).isEqualTo("12");
        assertThat(area.zip("none", "b.zip")).isFalse();
    }

    @Test
    void refusesAnArchivePastTheLimits() throws IOException {
        archive("1", "", "2", "", "3", "", "4", "", "5", "", "6", "");
        refused(() -> area.extract("a.zip", "d"), "6 entries, limit 5");
        archive("a", "x".repeat(600), "b", "x".repeat(600));
        refused(() -> area.extract("a.zip", "d"), "limit of 1000 bytes");
        misstateLastEntry(SIZE);
        refused(() -> area.extract("a.zip", "d"), "limit of 1000 bytes");
        assertThat(tree()).containsExactly("files", "files/a.zip");
    }

    @Test
    void anArchiveThatCannotBeExtractedWholeLeavesNothing() throws IOException {
        archive("a", "1", "b/c", "2");
        area.write("b", "not a folder, and not an archive");
        assertThat(area.extract("a.zip", ".")).isFalse();
        misstateLastEntry(CHECKSUM);
        assertThat(area.extract("a.zip", "d")).isFalse();
        assertThat(area.extract("b", "d")).isFalse();
        assertThat(area.extract("none.zip", "d")).isFalse();
        assertThat(tree()).containsExactly("files", "files/a.zip", "files/b");
    }

    private static void refused(ThrowingCallable call, String reason) {
        assertThatThrownBy(call).isInstanceOf(RowFault.class).hasMessageContaining(reason);
    }

    private void archive(String... namesAndTexts) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(
                Files.newOutputStream(Files.createDirectories(root).resolve("a.zip")))) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
                zip.write(namesAndTexts[i + 1].getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private void misstateLastEntry(int field) throws IOException {
        byte[] bytes = Files.readAllBytes(root.resolve("a.zip"));
        int header = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(header + field, 1);
        Files.write(root.resolve("a.zip"), bytes);
    }

    private List<String> tree() throws IOException {
        try (Stream<Path> paths = Files.walk(temp)) {
            return paths.skip(1).map(path -> Fence.name(temp, path)).sorted().toList();
        }
    }
}
