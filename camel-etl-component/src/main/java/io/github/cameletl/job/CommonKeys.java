package io.github.cameletl.job;

/** Reads the keys that several parts of a job file have. */
final class CommonKeys {

    private CommonKeys() {}

    static void script(Entry entry, ScriptBuilder<?> builder) {
        switch (entry.key()) {
            case "script" -> javaScript(entry, builder);
            case "scriptFile" -> builder.scriptFile(entry.text());
            case "bean" -> builder.bean(entry.text());
            default -> throw entry.unread();
        }
    }

    static void javaScript(Entry entry, ScriptBuilder<?> builder) {
        Node.Text code = entry.code("//");
        builder.script(new Script.JavaScript(code.value(), entry.place().source(), code.line()));
    }

    static void format(Entry entry, FormatBuilder<?> builder) {
        switch (entry.key()) {
            case "format" -> builder.format(entry.text());
            case "charset" -> builder.charset(entry.text());
            case "delimiter" -> {
                if (entry.text().isEmpty()) {
                    // An unquoted bar starts a block of text.
                    throw entry.refuse("is empty. Put quotes around it, as in \"|\".");
                }
                builder.delimiter(entry.text());
            }
            case "quote" -> builder.quote(entry.text());
            case "header" -> builder.header(entry.flag());
            case "headerRow" -> builder.headerRow(entry.integer());
            case "firstDataRow" -> builder.firstDataRow(entry.integer());
            case "columns" -> builder.columns(entry.names());
            case "nullText" -> builder.nullText(entry.verbatim());
            case "dateFormat" -> builder.dateFormat(entry.text());
            case "locale" -> builder.locale(entry.text());
            case "timeZone" -> builder.timeZone(entry.text());
            case "path" -> builder.path(entry.text());
            case "fields" -> entry.entries().forEach(field -> builder.field(field.key(), field.text()));
            case "sheet" -> builder.sheet(entry.text());
            case "widths" -> widths(entry, builder);
            case "root" -> builder.root(entry.text());
            case "record" -> builder.record(entry.text());
            case "entry" -> builder.entry(entry.text());
            default -> throw entry.unread();
        }
    }

    private static void widths(Entry entry, FormatBuilder<?> builder) {
        if (entry.value() instanceof Node.Table) {
            entry.entries().forEach(column -> builder.width(column.key(), column.integer()));
        } else {
            builder.widths(entry.items().stream().mapToInt(Entry::integer).toArray());
        }
    }
}
