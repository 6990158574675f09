package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The elements that are records: the names of the innermost elements around them, or of all from the root.
 *
 * @param isGuessed whether it was taken from the document's first elements, so that others must not go unnoticed
 */
record XmlPath(List<String> names, boolean fromRoot, boolean isGuessed) {

    private static final int SAMPLE = 20_000;

    static XmlPath of(Format format, Supplier<XmlInput> document) {
        String path = format.path() != null ? format.path() : format.structure().record();
        if (path == null) {
            try (XmlInput input = document.get()) {
                return guess(input);
            }
        }
        String steps = path.strip().replaceFirst("^//?", "");
        if (!steps.matches("[^/\\[\\]()@$]+(/[^/\\[\\]()@$]+)*")) {
            throw new EtlException(
                    "\"path\" is " + path + ". For XML, give element names, such as order or /shop/orders/order.");
        }
        return new XmlPath(localNames(steps), path.matches("\\s*/[^/].*"), false);
    }

    private static List<String> localNames(String path) {
        return Arrays.stream(path.split("/"))
                .map(name -> name.replaceFirst("^@?([^:]*:)?", ""))
                .toList();
    }

    /** A path inside a record, such as {@code address/@kind}, may also be written as a JSONPath. */
    static String asJsonPath(String path) {
        return path.startsWith("$")
                ? path
                : localNames(path.replaceFirst("^\\./", "")).stream().collect(Collectors.joining("']['", "$['", "']"));
    }

    boolean matches(List<String> open) {
        return endsWith(open, names);
    }

    /** Whether the records would be the children of the innermost element. */
    boolean isParent(List<String> open) {
        return names.size() == 1 ? !fromRoot && open.size() == 1 : endsWith(open, names.subList(0, names.size() - 1));
    }

    boolean overlooks(List<String> open) {
        return isGuessed && (open.size() > names.size() || !open.equals(names.subList(0, open.size())));
    }

    private boolean endsWith(List<String> open, List<String> end) {
        int above = open.size() - end.size();
        if (above < 0 || (fromRoot && above > 0)) {
            return false;
        }
        for (int i = 0; i < end.size(); i++) {
            if (!end.get(i).equals("*") && !end.get(i).equals(open.get(above + i))) {
                return false;
            }
        }
        return true;
    }

    /** Goes down through elements that only wrap others, to those that repeat or hold values. */
    private static XmlPath guess(XmlInput input) {
        Element document = new Element("");
        document.survey(input, new AtomicInteger(SAMPLE));
        Element element = document.children.values().iterator().next();
        List<String> path = new ArrayList<>(List.of(element.name));
        while (element.children.size() == 1) {
            element = element.children.values().iterator().next();
            path.add(element.name);
            if (element.repeats
                    || element.attributes
                    || element.children.size() != 1
                    || element.children.values().stream().allMatch(child -> child.isValue() && !child.repeats)) {
                return new XmlPath(path, true, true);
            }
        }
        if (element.children.isEmpty() && !element.attributes) {
            path.add("*");
        } else if (element.children.isEmpty()
                || !element.children.values().stream().allMatch(child -> child.isValue() && !child.repeats)) {
            String root = "/" + element.name;
            throw input.failure("the document could be one record, or hold several. Set \"path\" to " + root + " or to "
                    + root + element.likeliest() + ".");
        }
        return new XmlPath(path, true, true);
    }

    @Override
    public String toString() {
        return (fromRoot ? "/" : "") + String.join("/", names);
    }

    /** What the elements at one path have been seen to hold. */
    private static final class Element {
        final String name;
        final Map<String, Element> children = new LinkedHashMap<>();
        boolean attributes;
        boolean repeats;

        Element(String name) {
            this.name = name;
        }

        void survey(XmlInput input, AtomicInteger left) {
            Set<String> seen = new HashSet<>();
            for (int within = input.depth(); left.decrementAndGet() > 0 && input.nextWithin(within); ) {
                Element child = children.computeIfAbsent(input.name(), Element::new);
                child.repeats |= !seen.add(child.name);
                child.attributes |= IntStream.range(0, input.reader.getAttributeCount())
                        .anyMatch(i -> XmlRecords.isData(input.reader, i));
                child.survey(input, left);
            }
        }

        boolean isValue() {
            return children.isEmpty() && !attributes;
        }

        boolean holdsRepeats() {
            return repeats || children.values().stream().anyMatch(Element::holdsRepeats);
        }

        /** The way on to the first element that repeats. */
        String likeliest() {
            return children.values().stream()
                    .filter(Element::holdsRepeats)
                    .findFirst()
                    .map(child -> "/" + child.name + (child.repeats ? "" : child.likeliest()))
                    .orElse("/*");
        }
    }
}
