package io.github.cameletl.script;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.Starfish;
import io.github.cameletl.job.helper.DataTable;
import io.github.cameletl.job.helper.RunProperties;
import io.github.cameletl.script.facade.Datasets;
import io.github.cameletl.script.facade.Facade;
import io.github.cameletl.script.source.Program;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One member of {@link Starfish} as JavaScript calls it, with any number of arguments of any type. */
final class Member {

    /** By name, with the second spellings. */
    static final Map<String, Member> ALL = all();

    private final String name;
    private final Set<Integer> sqlPositions;

    /** For each number of arguments, the shortest overload that takes as many. */
    private final Overload[] overloads;

    private final int required;

    /** Holds the types, which reflection would copy for each call. */
    private record Overload(Method method, List<Class<?>> types) {

        boolean endsWith(Class<?> type) {
            return !types.isEmpty() && types.get(types.size() - 1) == type;
        }
    }

    private Member(List<Method> methods) {
        name = methods.get(0).getName();
        sqlPositions = Program.SQL_ARGUMENTS.getOrDefault(name, Set.of());
        int most = 0;
        int least = Integer.MAX_VALUE;
        for (Method method : methods) {
            most = Math.max(most, method.getParameterCount());
            least = Math.min(least, method.getParameterCount());
        }
        required = least;
        overloads = new Overload[most + 1];
        for (Method method : methods) {
            Overload overload = new Overload(method, List.of(method.getParameterTypes()));
            // Bind parameters always go to the longest overload.
            if (!overload.endsWith(List.class) || method.getParameterCount() == most) {
                overloads[method.getParameterCount()] = overload;
            }
        }
        for (int count = most - 1; count >= 0; count--) {
            overloads[count] = Objects.requireNonNullElse(overloads[count], overloads[count + 1]);
        }
    }

    private static Map<String, Member> all() {
        Map<String, List<Method>> methods = new HashMap<>();
        for (Method method : Starfish.class.getMethods()) {
            methods.computeIfAbsent(method.getName(), name -> new ArrayList<>()).add(method);
        }
        Map<String, Member> all = new TreeMap<>();
        methods.forEach((name, overloads) -> {
            Member member = new Member(overloads);
            all.put(name, member);
            all.put(name.replace("XRef", "Xref"), member);
            all.put(name.replace("Xref", "XRef"), member);
            all.put(name.replace("ParseJson", "ParseJSON"), member);
        });
        return Collections.unmodifiableMap(all);
    }

    boolean isProperty() {
        return longest().method().getDeclaringClass() == RunProperties.class;
    }

    boolean isWritable() {
        return isProperty() && overloads.length > 1;
    }

    /** Calls it. {@code sql} vets each argument that is SQL. */
    @Nullable
    Object call(Starfish target, @Nullable Object[] given, UnaryOperator<String> sql) {
        if (longest().endsWith(Object[].class)) {
            return invoke(longest(), target, new Object[] {given});
        }
        int count = given.length;
        while (count > required && given[count - 1] == null && !isProperty()) {
            count--;
        }
        Object parameters =
                longest().endsWith(List.class) && count > 0 && given[count - 1] instanceof List ? given[--count] : null;
        int most = overloads.length - (longest().endsWith(List.class) ? 2 : 1);
        if (count < required || count > most) {
            throw new RowFault(
                    null,
                    name + " takes " + required + (most > required ? " to " + most : "")
                            + (most == 1 ? " argument" : " arguments") + ", not " + count
                            + (longest().endsWith(List.class) ? ", and then one array of parameters" : ""));
        }
        Overload overload = parameters == null ? overloads[count] : longest();
        @Nullable Object[] arguments = new Object[overload.types().size()];
        for (int i = 0; i < arguments.length; i++) {
            Class<?> type = overload.types().get(i);
            Object argument = type == List.class
                    ? Objects.requireNonNullElse(parameters, List.of())
                    : convert(i < count ? given[i] : null, type, i);
            arguments[i] = argument instanceof String text && sqlPositions.contains(i) ? sql.apply(text) : argument;
        }
        return invoke(overload, target, arguments);
    }

    private Overload longest() {
        return overloads[overloads.length - 1];
    }

    private @Nullable Object convert(@Nullable Object value, Class<?> type, int position) {
        if (type == String.class && !(value instanceof byte[])) {
            return Facade.text(value);
        } else if (type == boolean.class) {
            return value instanceof Boolean ? value : Boolean.TRUE.equals(as(ColumnType.Kind.BOOLEAN, value));
        } else if (type == int.class) {
            Object whole = value instanceof Long ? value : as(ColumnType.Kind.INTEGER, value);
            if (whole instanceof Long number && number == number.intValue()) {
                return number.intValue();
            }
        } else if (type == DataTable.class) {
            return DataTable.of(Datasets.records(
                    value instanceof Map<?, ?> table && table.containsKey("Rows") ? table.get("Rows") : value));
        } else if (type == Object.class) {
            return value;
        }
        throw new RowFault(
                null,
                "argument " + (position + 1) + " of " + name + " must be "
                        + (type == int.class ? "a whole number" : "text, not bytes"));
    }

    private static @Nullable Object as(ColumnType.Kind kind, @Nullable Object value) {
        return Codec.of(ColumnType.of(kind)).convert(value);
    }

    private static @Nullable Object invoke(Overload overload, Starfish target, @Nullable Object[] arguments) {
        try {
            return overload.method().invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
