package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.ForeignKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts keys together from catalogues that give one row for each column of a key, in the key's order. */
final class Keys {

    private Keys() {}

    /**
     * @param column null for an expression
     * @param partial whether the index leaves out some rows, or the end of the column
     * @param ownEquality whether it may take values as equal that {@code =} does not
     */
    record UniquePart(String index, @Nullable String column, boolean primary, boolean partial, boolean ownEquality) {}

    record ForeignPart(String key, String column, String parent, String parentColumn, boolean deferred) {}

    /** From the first five columns. */
    static UniquePart uniquePart(ResultSet row) throws SQLException {
        return new UniquePart(
                row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4), row.getBoolean(5));
    }

    static List<String> primary(List<UniquePart> parts) {
        return columns(parts.stream().filter(UniquePart::primary).toList());
    }

    /** The primary key comes first. */
    static List<List<String>> unique(List<UniquePart> parts) {
        return group(parts, UniquePart::index)
                .filter(index -> index.stream().allMatch(part -> part.column() != null && !part.partial()))
                .sorted(Comparator.comparing(index -> !index.get(0).primary()))
                .map(Keys::columns)
                .distinct()
                .toList();
    }

    static boolean otherUniqueness(List<UniquePart> parts) {
        return parts.stream().anyMatch(part -> part.column() == null || part.partial() || part.ownEquality());
    }

    static List<ForeignKey> foreign(List<ForeignPart> parts) {
        return group(parts, ForeignPart::key)
                .map(key -> new ForeignKey(
                        key.stream().map(ForeignPart::column).toList(),
                        key.get(0).parent(),
                        key.stream().map(ForeignPart::parentColumn).toList(),
                        key.get(0).deferred()))
                .toList();
    }

    private static List<String> columns(List<UniquePart> parts) {
        return parts.stream().map(UniquePart::column).filter(Objects::nonNull).toList();
    }

    private static <T> Stream<List<T>> group(List<T> parts, Function<T, String> name) {
        return parts.stream()
                .collect(Collectors.groupingBy(name, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream();
    }
}
