package io.github.cameletl.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Composes the parser's events into {@link Node}s. The library's own composer bounds neither nesting nor what aliases
 * expand to, and passes over duplicate keys.
 */
final class Yaml {

    static final int MAX_DEPTH = 20;
    static final int MAX_VALUES = 200_000;

    /** A node that aliases can name, and the number of values in it. */
    private record Anchored(Node node, int size) {}

    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Parser parser;
    private final List<String> lines;
    private final String file;
    private final Problems problems;
    private int values;

    private Yaml(String text, String file, Problems problems) {
        // One buffer for the whole text, as the reader fails on a surrogate pair that straddles two.
        LoadSettings settings =
                LoadSettings.builder().setBufferSize(text.length() + 1).build();
        this.parser = new ParserImpl(settings, new StreamReader(settings, text));
        this.lines = text.lines().toList();
        this.file = file;
        this.problems = problems;
    }

    /** The file's one document. Throws a {@link Refusal} if it cannot be read to its end. */
    static Entry parse(String text, String file, Problems problems) {
        if (text.length() > TextFile.MAX_BYTES) {
            throw new Refusal(new Place(file, 0), "The text " + TextFile.TOO_LARGE);
        }
        try {
            return new Yaml(text, file, problems).document();
        } catch (YamlEngineException e) {
            throw YamlSyntax.explain(e, text, file);
        }
    }

    private Entry document() {
        Entry root = new Entry(file, new Place(file, 1), new Node.Table(Map.of()));
        boolean found = false;
        parser.next();
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            parser.next();
            Entry document = new Entry(file, placeOf(parser.peekEvent()), node(0));
            parser.next();
            if (document.isEmpty()) {
                continue;
            }
            if (found) {
                throw new Refusal(document.place(), "A second document starts here. Give each job a file of its own.");
            }
            if (!document.hasKeys()) {
                throw new Refusal(
                        document.place(),
                        "The file does not hold keys with values. Start it with a key, such as 'job: name'.");
            }
            root = document;
            found = true;
        }
        return root;
    }

    private Node node(int depth) {
        NodeEvent event = (NodeEvent) parser.next();
        if (event instanceof AliasEvent alias) {
            return follow(alias);
        }
        if (depth > MAX_DEPTH) {
            throw new Refusal(placeOf(event), "This is nested more than " + MAX_DEPTH + " deep. Check the brackets.");
        }
        int before = values;
        count(1, event);
        Node node;
        if (event instanceof ScalarEvent scalar) {
            node = text(scalar);
        } else {
            checkNoTag(((CollectionStartEvent) event).getTag(), event);
            node = event.getEventId() == Event.ID.SequenceStart ? items(depth + 1) : table(depth + 1);
        }
        if (event.getAnchor().isPresent()) {
            anchors.put(event.getAnchor().get().getValue(), new Anchored(node, values - before));
        }
        return node;
    }

    private Node follow(AliasEvent alias) {
        Anchored anchored = anchors.get(alias.getAlias().getValue());
        if (anchored == null) {
            throw new Refusal(
                    placeOf(alias),
                    "A value that starts with * must name an earlier anchor. If it is text, put quotes around it.");
        }
        count(anchored.size(), alias);
        return anchored.node();
    }

    private void count(int more, Event event) {
        values += more;
        if (values > MAX_VALUES) {
            throw new Refusal(
                    placeOf(event),
                    "The file holds more than " + MAX_VALUES + " values, with its aliases written out. Split it.");
        }
    }

    private Node text(ScalarEvent scalar) {
        checkNoTag(scalar.getTag(), scalar);
        boolean block = scalar.isLiteral() || scalar.isFolded();
        int first = placeOf(scalar).line() + (block ? 1 : 0);
        return new Node.Text(
                scalar.getValue(), scalar.isPlain(), first, !scalar.isLiteral() && spansLines(scalar, first));
    }

    private boolean spansLines(ScalarEvent scalar, int first) {
        Mark end = scalar.getEndMark().orElseThrow();
        // A block ends at the start of the line after it, and may end in blank lines.
        int last = end.getLine() + (end.getColumn() == 0 ? 0 : 1);
        while (last > first && lines.get(last - 1).isBlank()) {
            last--;
        }
        return last > first;
    }

    /** YAML would drop the start of a script such as {@code !done && ready}. */
    private void checkNoTag(Optional<String> tag, Event event) {
        if (tag.isPresent()) {
            throw new Refusal(
                    placeOf(event), "YAML takes a value that starts with ! for a tag. Put quotes around the value.");
        }
    }

    private Node items(int depth) {
        List<Node.Item> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(new Node.Item(placeOf(parser.peekEvent()), node(depth)));
        }
        parser.next();
        return new Node.Items(items);
    }

    private Node table(int depth) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        List<Entry> merged = new ArrayList<>();
        boolean placeholder = false;
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            Place place = placeOf(parser.peekEvent());
            Node key = node(depth);
            Node value = node(depth);
            if (key instanceof Node.Text text) {
                Entry entry = new Entry(text.value(), place, value);
                if (text.plain() && text.value().equals("<<")) {
                    merged.addAll(entry.oneOrMore());
                } else {
                    put(entries, entry);
                }
            } else if (key instanceof Node.Table) {
                problems.add(place, YamlSyntax.UNQUOTED_PLACEHOLDER);
                placeholder = true;
            } else {
                problems.add(place, "A list cannot be a key. If it is a name, put quotes around it.");
            }
        }
        int line = placeOf(parser.next()).line();
        if (placeholder && entries.isEmpty()) {
            // Stands in for what was meant, so that the rest of the file is still checked.
            return new Node.Text("{{line" + line + "}}", false, line, false);
        }
        for (Entry source : merged) {
            source.entries().forEach(entry -> entries.putIfAbsent(entry.key(), entry));
        }
        return new Node.Table(entries);
    }

    private void put(Map<String, Entry> entries, Entry entry) {
        Entry first = entries.putIfAbsent(entry.key(), entry);
        if (first != null) {
            problems.add(
                    entry.refuse("is already given on line " + first.place().line() + ". Keep one of them."));
        }
    }

    private Place placeOf(Event event) {
        return new Place(file, event.getStartMark().orElseThrow().getLine() + 1);
    }
}
