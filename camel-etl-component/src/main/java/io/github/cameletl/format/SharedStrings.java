package io.github.cameletl.format;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workbook's table of texts. The first, which tend to be the common ones, are on the heap; the rest are mapped. */
final class SharedStrings {

    private static final int HEAP = 1 << 23;
    private static final int OVERHEAD = 32;

    private final List<String> first = new ArrayList<>();
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    /** Where each mapped text starts, and where the last ends. */
    private ByteBuffer starts = ByteBuffer.allocate(Integer.BYTES);

    /** @param texts gives null after the last */
    SharedStrings(Supplier<@Nullable String> texts) throws IOException {
        String text = texts.get();
        for (int size = 0; text != null && size < HEAP; text = texts.get()) {
            first.add(text);
            size += text.length() + OVERHEAD;
        }
        if (text != null) {
            spill(text, texts);
        }
    }

    private void spill(String next, Supplier<@Nullable String> texts) throws IOException {
        try (FileChannel data = temporary();
                FileChannel index = temporary()) {
            DataOutputStream dataOut = stream(data);
            DataOutputStream indexOut = stream(index);
            indexOut.writeInt(0);
            for (String text = next; text != null; text = texts.get()) {
                dataOut.write(text.getBytes(StandardCharsets.UTF_8));
                indexOut.writeInt(dataOut.size());
                if (dataOut.size() == Integer.MAX_VALUE || indexOut.size() == Integer.MAX_VALUE) {
                    throw new IOException("it has over 2 GB of distinct text, which is the limit");
                }
            }
            dataOut.flush();
            indexOut.flush();
            bytes = data.map(FileChannel.MapMode.READ_ONLY, 0, data.size());
            starts = index.map(FileChannel.MapMode.READ_ONLY, 0, index.size());
        }
    }

    private static FileChannel temporary() throws IOException {
        return FileChannel.open(
                Files.createTempFile("camel-etl-", ".strings"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    private static DataOutputStream stream(FileChannel file) {
        return new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), Packing.BUFFER));
    }

    /** @throws IndexOutOfBoundsException if there is no such text */
    String get(int index) {
        if (index < first.size()) {
            return first.get(index);
        }
        int at = Objects.checkIndex(index - first.size(), starts.limit() / Integer.BYTES - 1) * Integer.BYTES;
        int start = starts.getInt(at);
        byte[] utf8 = new byte[starts.getInt(at + Integer.BYTES) - start];
        bytes.get(start, utf8);
        return new String(utf8, StandardCharsets.UTF_8);
    }
}
