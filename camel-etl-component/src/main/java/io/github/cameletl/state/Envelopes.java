package io.github.cameletl.state;

import io.github.cameletl.engine.Letter;
import io.github.cameletl.engine.MemoryStore.Changes;
import io.github.cameletl.engine.MemoryStore.ListChanges;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What waits in the outbox, as JSON values. */
final class Envelopes {

    private Envelopes() {}

    static Object of(Letter letter) {
        Map<String, String> attachments = new LinkedHashMap<>();
        letter.attachments()
                .forEach((name, bytes) ->
                        attachments.put(name, Base64.getEncoder().encodeToString(bytes)));
        return Arrays.<@Nullable Object>asList(
                letter.to(),
                letter.cc(),
                letter.bcc(),
                letter.from(),
                letter.fromDisplay(),
                letter.subject(),
                letter.body(),
                letter.html(),
                attachments);
    }

    static Letter letter(Object json) {
        List<?> parts = Stored.list(json);
        Map<String, byte[]> attachments = new LinkedHashMap<>();
        Stored.map(parts.get(8))
                .forEach((name, text) ->
                        attachments.put((String) name, Base64.getDecoder().decode((String) text)));
        return new Letter(
                Stored.texts(parts.get(0)),
                Stored.texts(parts.get(1)),
                Stored.texts(parts.get(2)),
                (String) parts.get(3),
                (String) parts.get(4),
                Stored.text(parts, 5),
                Stored.text(parts, 6),
                Boolean.TRUE.equals(parts.get(7)),
                attachments);
    }

    static Object of(Changes changes) {
        Map<String, Object> lists = new HashMap<>();
        changes.lists()
                .forEach((name, list) -> lists.put(
                        name, List.of(list.cleared(), list.flagsCleared(), nullable(list.ids()), list.flags())));
        return List.of(lists, nullable(changes.variables()));
    }

    static Changes changes(Object json) {
        Map<String, ListChanges> lists = new HashMap<>();
        Stored.map(Stored.list(json).get(0)).forEach((name, entry) -> {
            List<?> parts = Stored.list(entry);
            Map<String, Boolean> flags = new HashMap<>();
            Stored.map(parts.get(3)).forEach((id, flag) -> flags.put((String) id, (Boolean) flag));
            lists.put(
                    (String) name,
                    new ListChanges(
                            Boolean.TRUE.equals(parts.get(0)),
                            Boolean.TRUE.equals(parts.get(1)),
                            optional(parts.get(2)),
                            flags));
        });
        return new Changes(lists, optional(Stored.list(json).get(1)));
    }

    private static Map<String, @Nullable String> nullable(Map<String, Optional<String>> values) {
        Map<String, @Nullable String> map = new HashMap<>();
        values.forEach((key, value) -> map.put(key, value.orElse(null)));
        return map;
    }

    private static Map<String, Optional<String>> optional(@Nullable Object json) {
        Map<String, Optional<String>> map = new HashMap<>();
        Stored.map(json).forEach((key, value) -> map.put((String) key, Optional.ofNullable((String) value)));
        return map;
    }
}
