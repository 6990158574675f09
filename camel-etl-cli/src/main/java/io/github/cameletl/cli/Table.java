package io.github.cameletl.cli;

import java.util.ArrayList;
import java.util.List;

/** Aligned columns. Numbers stand to the right. */
final class Table {
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;
    private final boolean[] numeric;

    Table(String... titles) {
        widths = new int[titles.length];
        numeric = new boolean[titles.length];
        add((Object[]) titles);
    }

    Table add(Object... cells) {
        List<String> row = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            numeric[i] |= cells[i] instanceof Long;
            String text =
                    cells[i] instanceof Long number ? Figures.count(number) : Terminal.escape(cells[i].toString());
            widths[i] = Math.max(widths[i], text.length());
            row.add(text);
        }
        rows.add(row);
        return this;
    }

    void print(Terminal terminal) {
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                String padding = " ".repeat(widths[i] - row.get(i).length());
                line.append(numeric[i] ? padding + row.get(i) : row.get(i) + padding)
                        .append("  ");
            }
            terminal.line(line.toString().stripTrailing());
        }
    }
}
