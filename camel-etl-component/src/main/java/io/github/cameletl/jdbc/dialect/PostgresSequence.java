package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import java.sql.Connection;
import java.sql.SQLException;

/** The sequence behind an identity or serial column. An error would spoil the transaction, so it looks first. */
record PostgresSequence(long oid, String name, long max, boolean movable) {

    /** The column's rising sequence, unless it is known to be past the value. */
    private static final String BEHIND = """
            SELECT s.seqrelid::int8, s.seqrelid::regclass::text, s.seqmax, has_sequence_privilege(s.seqrelid, 'UPDATE')
            FROM pg_attribute a
            JOIN pg_sequence s ON s.seqrelid IN (
              SELECT objid FROM pg_depend
              WHERE classid = 'pg_class'::regclass AND refobjid = a.attrelid AND refobjsubid = a.attnum AND deptype = 'i'
              UNION ALL
              SELECT p.refobjid FROM pg_attrdef d JOIN pg_depend p ON p.classid = 'pg_attrdef'::regclass AND p.objid = d.oid
              WHERE d.adrelid = a.attrelid AND d.adnum = a.attnum AND p.refclassid = 'pg_class'::regclass)
            WHERE a.attrelid = to_regclass(?) AND a.attname = ? AND s.seqincrement > 0
              AND ? > coalesce(
                CASE WHEN has_sequence_privilege(s.seqrelid, 'SELECT, USAGE') THEN pg_sequence_last_value(s.seqrelid) END,
                s.seqmin::numeric - 1)""";

    /** Drawing a value is the one way to learn the next, whether or not the sequence has been used or restarted. */
    private static final String ADVANCE =
            "SELECT CASE WHEN nextval(?::oid::regclass) < ? THEN setval(?::oid::regclass, ?) END";

    static void advance(Connection connection, TableInfo table, Column column, long highest) throws SQLException {
        Queries.Reader<PostgresSequence> reader =
                row -> new PostgresSequence(row.getLong(1), row.getString(2), row.getLong(3), row.getBoolean(4));
        for (PostgresSequence sequence :
                Queries.list(connection, BEHIND, reader, table.sqlName(), column.name(), highest)) {
            sequence.advance(connection, highest);
        }
    }

    private void advance(Connection connection, long highest) throws SQLException {
        if (!movable) {
            throw new SQLException(
                    "this role may not move the sequence " + name + " past " + highest + "; grant it UPDATE on the"
                            + " sequence, or have the owner call setval",
                    "42501");
        }
        if (highest > max) {
            throw new SQLException("the sequence " + name + " ends at " + max + ", below " + highest, "2200H");
        }
        Queries.one(connection, ADVANCE, row -> row.getLong(1), oid, highest, oid, highest);
    }
}
