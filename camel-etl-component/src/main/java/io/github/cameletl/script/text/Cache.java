package io.github.cameletl.script.text;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what is costly to work out. Its keys may come from rows, so it starts afresh when it is full. */
final class Cache<K, V> {

    private static final int LIMIT = 1000;

    private final Map<K, V> known = new ConcurrentHashMap<>();
    private final Function<K, V> compute;

    Cache(Function<K, V> compute) {
        this.compute = compute;
    }

    V get(K key) {
        V value = known.get(key);
        if (value == null) {
            value = compute.apply(key);
            if (known.size() >= LIMIT) {
                known.clear();
            }
            known.put(key, value);
        }
        return value;
    }
}
