package io.github.cameletl.script.dotnet;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arguments of a call from one of our scripts, which has checked their types. */
record Call(List<@Nullable Object> arguments) {

    <T> T get(int index, Class<T> type) {
        return type.cast(Objects.requireNonNull(arguments.get(index)));
    }

    String text(int index) {
        return get(index, String.class);
    }

    byte[] bytes(int index) {
        return get(index, byte[].class);
    }

    long number(int index) {
        return get(index, Long.class);
    }

    boolean flag(int index) {
        return get(index, Boolean.class);
    }

    List<String> texts(int index) {
        List<?> items = get(index, List.class);
        return items.stream().map(String.class::cast).toList();
    }

    <T> @Nullable T optional(int index, Class<T> type) {
        return type.cast(arguments.get(index));
    }

    /** The Java half of a library's member. It returns a value, a {@link Handle} or null. */
    @FunctionalInterface
    interface Target {
        @Nullable
        Object answer(Call call);
    }

    /** An object that a library hands back in a later call. JavaScript sees none of its members. */
    record Handle(@Nullable Object target) {}
}
