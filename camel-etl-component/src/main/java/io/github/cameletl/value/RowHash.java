package io.github.cameletl.value;

import org.jspecify.annotations.Nullable;

/** The hash behind {@link Values#hash}. Checkpoints store it, so its results must never change. */
final class RowHash {

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final long ROOT_OF_THREE = 0xBB67AE8584CAA73BL;

    private RowHash() {}

    static long of(@Nullable Object[] values) {
        long hash = GOLDEN_RATIO;
        for (Object value : values) {
            hash = value == null ? add(hash, -1) : add(hash, Values.text(value));
        }
        hash = (hash ^ (hash >>> 32)) * ROOT_OF_THREE;
        hash = (hash ^ (hash >>> 29)) * GOLDEN_RATIO;
        return hash ^ (hash >>> 32);
    }

    /** The length goes first, which marks where fields end; then four characters to a word. */
    private static long add(long before, String text) {
        int length = text.length();
        long hash = add(before, length);
        int i = 0;
        for (; i < length - 3; i += 4) {
            long low = text.charAt(i) | (long) text.charAt(i + 1) << 16;
            long high = text.charAt(i + 2) | (long) text.charAt(i + 3) << 16;
            hash = add(hash, low | high << 32);
        }
        long rest = 0;
        for (; i < length; i++) {
            rest = rest << 16 | text.charAt(i);
        }
        return add(hash, rest);
    }

    /** One to one in each argument, so rows that differ in a single word never collide. */
    private static long add(long hash, long word) {
        return Long.rotateLeft(hash + word * ROOT_OF_THREE, 29) * GOLDEN_RATIO;
    }
}
