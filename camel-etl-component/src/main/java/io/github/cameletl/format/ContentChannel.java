package io.github.cameletl.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;

/** Reads content at any position, as a zip needs, by opening it again to go back. */
final class ContentChannel implements SeekableByteChannel {

    private final Content content;
    private final long size;
    private final byte[] block = new byte[Packing.BUFFER];
    private @Nullable InputStream in;
    private long blockStart;
    private int blockLength;
    private long position;
    private boolean open = true;

    ContentChannel(Content content, long size) {
        this.content = content;
        this.size = size;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (position < size && (position < blockStart || position >= blockStart + blockLength)) {
            load(position - position % block.length);
        }
        int offset = (int) (position - blockStart);
        if (position >= size || offset >= blockLength) {
            return -1;
        }
        int count = Math.min(target.remaining(), blockLength - offset);
        target.put(block, offset, count);
        position += count;
        return count;
    }

    private void load(long start) throws IOException {
        long reached = blockStart + blockLength;
        if (in == null || start < reached) {
            IOHelper.close(in);
            in = content.open();
            reached = 0;
        }
        in.skipNBytes(start - reached);
        blockStart = start;
        blockLength = in.readNBytes(block, 0, block.length);
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long wanted) throws IOException {
        if (wanted < 0) {
            throw new IOException("a position before the start");
        }
        position = wanted;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
        IOHelper.close(in);
    }
}
