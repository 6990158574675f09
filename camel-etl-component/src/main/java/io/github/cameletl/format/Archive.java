package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.camel.util.IOHelper;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** An open zip file. Its entries are checked against their stated size and checksum as they are read. */
final class Archive implements AutoCloseable {

    private final Content content;
    private final ZipFile zip;
    private final long size;

    Archive(Content content) {
        this.content = content;
        try {
            this.size = content.size();
        } catch (IOException e) {
            throw content.unreadable(e);
        }
        ContentChannel channel = new ContentChannel(content, size);
        try {
            this.zip = ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setIgnoreLocalFileHeader(true)
                    .get();
        } catch (IOException e) {
            channel.close();
            throw new EtlException(
                    content.name() + " is cut short or damaged: it ends at byte " + size
                            + " without the list of its entries. Fetch it again.",
                    e);
        }
    }

    /** The entry that is named, or else the only one. A workbook is left as it is. */
    static Content unpack(Content content, @Nullable String wanted) {
        try (Archive archive = new Archive(content)) {
            if (wanted == null && archive.find("[Content_Types].xml") != null) {
                return content;
            }
            ZipArchiveEntry entry = archive.choose(wanted);
            Entry unpacked = new Entry(content, entry.getName(), entry.getSize());
            Packing.verify(content.name(), archive.open(entry.getName()), archive.size);
            return unpacked;
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }

    private ZipArchiveEntry choose(@Nullable String wanted) {
        // Macs and Windows add hidden files of their own.
        List<ZipArchiveEntry> files = Collections.list(zip.getEntries()).stream()
                .filter(entry ->
                        !entry.isDirectory() && !entry.getName().matches("(.*/)?(\\.[^/]*|Thumbs\\.db|desktop\\.ini)"))
                .toList();
        List<ZipArchiveEntry> chosen = files.stream()
                .filter(entry -> wanted == null || ("/" + entry.getName()).endsWith("/" + wanted))
                .toList();
        if (chosen.size() != 1) {
            List<String> names =
                    files.stream().limit(20).map(ZipArchiveEntry::getName).toList();
            throw new EtlException(
                    content.name() + " holds " + chosen.size() + " files" + (wanted == null ? "" : " named " + wanted)
                            + (names.isEmpty() ? "." : ". Set \"entry\" to one of " + names + "."));
        }
        return chosen.get(0);
    }

    @Nullable
    ZipArchiveEntry find(String name) {
        ZipArchiveEntry exact = zip.getEntry(name);
        return exact != null
                ? exact
                : Collections.list(zip.getEntries()).stream()
                        .filter(entry -> entry.getName().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(null);
    }

    Checked open(String name) throws IOException {
        ZipArchiveEntry entry = find(name);
        if (entry == null) {
            throw new IOException("it lacks " + name);
        } else if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new IOException("it has a password. Unpack it first.");
        }
        Packing.checkSize(content.name(), entry.getSize(), size);
        return new Checked(zip.getInputStream(entry), entry);
    }

    @Override
    public void close() {
        IOHelper.close(zip);
    }

    /** The bytes of one entry. */
    static final class Checked extends CheckedInputStream {

        private final ZipArchiveEntry entry;
        private long read;

        private Checked(InputStream in, ZipArchiveEntry entry) {
            super(in, new CRC32());
            this.entry = entry;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = super.read(target, offset, length);
            read += Math.max(count, 0);
            if (read > entry.getSize() || (count < 0 && getChecksum().getValue() != entry.getCrc())) {
                throw new IOException(entry.getName() + " does not match its size or checksum");
            }
            return count;
        }

        double progress() {
            return (double) read / Math.max(1, entry.getSize());
        }
    }

    private record Entry(Content zip, String path, long size) implements Content {

        @Override
        public String name() {
            return zip.name() + "/" + path;
        }

        @Override
        public InputStream open() throws IOException {
            Archive archive = new Archive(zip);
            try {
                return new FilterInputStream(archive.open(path)) {
                    @Override
                    public void close() throws IOException {
                        try (archive) {
                            super.close();
                        }
                    }
                };
            } catch (IOException | RuntimeException e) {
                archive.close();
                throw e;
            }
        }
    }
}
