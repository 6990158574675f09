package io.github.cameletl.engine;

import io.github.cameletl.value.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a run ends before its origin does. */
record Ending(Status status, String reason) {

    static @Nullable Ending fromNote(@Nullable String note) {
        List<String> parts = Note.texts(note);
        return parts.isEmpty() ? null : new Ending(Status.of(parts.get(0)), parts.get(1));
    }

    String toNote() {
        return Json.write(List.of(status.toString(), reason));
    }
}
