package io.github.cameletl.job;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Words for the parser's errors. Its own quote the file, which can hold a password, so none of them is passed on. */
final class YamlSyntax {

    static final String UNQUOTED_PLACEHOLDER =
            "YAML takes the braces of a placeholder for its own. Put quotes around the whole value: \"{{name}}\".";

    private static final Pattern NO_BREAK_SPACE = Pattern.compile("(^ *-?|:)\\xA0");

    private YamlSyntax() {}

    static Refusal explain(YamlEngineException failure, String text, String file) {
        if (!(failure instanceof MarkedYamlEngineException marked)
                || marked.getProblemMark().isEmpty()) {
            return explainUnmarked(text, file);
        }
        Mark mark = marked.getProblemMark().get();
        String problem = marked.getProblem();
        String context = Objects.toString(marked.getContext(), "");
        Place place = new Place(file, mark.getLine() + 1);
        Place start = new Place(file, marked.getContextMark().orElse(mark).getLine() + 1);
        String line = lineAt(text, mark.getLine());
        if (line.startsWith("```")) {
            return new Refusal(place, "This is a code fence of Markdown. Remove the line.");
        }
        // The parser notices a missing space one line late.
        for (int index = Math.max(0, mark.getLine() - 1); index <= mark.getLine(); index++) {
            if (NO_BREAK_SPACE.matcher(lineAt(text, index)).find()) {
                return new Refusal(
                        new Place(file, index + 1),
                        "YAML does not take a no-break space for a space. Type a plain one.");
            }
        }
        if (context.contains("quoted scalar") && problem.contains("unexpected")) {
            return new Refusal(start, "A quote that opens here is never closed. Close it.");
        }
        if (context.contains("simple key")) {
            return new Refusal(start, "This line is not 'key: value'. Add the colon, with a space after it.");
        }
        if (isAtPlaceholder(line, mark.getColumn())) {
            return new Refusal(place, UNQUOTED_PLACEHOLDER);
        }
        if (context.contains("flow") && !start.equals(place)) {
            return new Refusal(
                    start, "A bracket that opens here is not closed by line " + place.line() + ". Close it.");
        }
        return new Refusal(
                place, "This is not valid YAML at column " + (mark.getColumn() + 1) + ". " + advice(problem, context));
    }

    private static String lineAt(String text, int index) {
        return text.lines().skip(index).findFirst().orElse("");
    }

    private static String advice(String problem, String context) {
        if (problem.contains("TAB")) {
            return "Use spaces in place of tabs.";
        }
        if (problem.contains("escape")) {
            return "A backslash has a meaning between double quotes. Use single quotes.";
        }
        if (problem.contains("cannot start any token")) {
            return "Put quotes around a value that starts with @, % or `.";
        }
        if (problem.contains("mapping values are not allowed")) {
            return "Put quotes around a value that holds ': ', and check the indentation of this line and the last.";
        }
        if (context.contains("flow")) {
            return "Between brackets, part the items with commas, and put quotes around a value that holds , [ ] { }.";
        }
        return "Check the indentation, and put quotes around a whole value that starts with a quote or with ! & | , -.";
    }

    /** Whether the parser stopped at the start of a placeholder or right after one. */
    private static boolean isAtPlaceholder(String line, int column) {
        int index = line.offsetByCodePoints(0, Math.min(column, line.codePointCount(0, line.length())));
        return line.startsWith("{{", index)
                || (line.substring(0, index).stripTrailing().endsWith("}}") && line.contains("{{"));
    }

    private static Refusal explainUnmarked(String text, String file) {
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!StreamReader.isPrintable(lines.get(i))) {
                return new Refusal(
                        new Place(file, i + 1),
                        "This line holds a control character. Remove it, and save the file as UTF-8.");
            }
        }
        return new Refusal(new Place(file, 0), "This is not valid YAML. Check that it is a job file.");
    }
}
