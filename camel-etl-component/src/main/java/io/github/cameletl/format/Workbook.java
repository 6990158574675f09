package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parts of an XLSX file that give meaning to a sheet's cells. */
final class Workbook implements AutoCloseable {

    private final String name;
    private final Archive archive;
    private final String main;
    private final Map<String, Link> links;
    /** The part of each sheet, by its name. */
    private final Map<String, String> sheets = new LinkedHashMap<>();

    private final List<String> visible = new ArrayList<>();
    private boolean from1904;

    private record Link(String type, String part) {}

    Workbook(Content content) throws IOException {
        this.name = content.name();
        this.archive = new Archive(content);
        try {
            String found = archive.find("_rels/.rels") == null ? null : part(links(""), "officeDocument");
            if (found == null || !found.endsWith("workbook.xml")) {
                throw new EtlException(
                        name + " is not xlsx: it is a zip with no workbook in it. Rename it, or save it as .xlsx.");
            }
            this.main = found;
            this.links = links(main);
            readSheets();
        } catch (IOException | RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    private Map<String, Link> links(String part) throws IOException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        Map<String, Link> found = new HashMap<>();
        try (XmlInput xml = open(folder + "_rels/" + part.substring(folder.length()) + ".rels")) {
            while (xml.nextWithin(0)) {
                String target = xml.attribute("Target");
                if (target != null) {
                    found.put(
                            String.valueOf(xml.attribute("Id")),
                            new Link(
                                    String.valueOf(xml.attribute("Type")),
                                    target.startsWith("/") ? target.substring(1) : folder + target));
                }
            }
        }
        return found;
    }

    private static @Nullable String part(Map<String, Link> links, String type) {
        return links.values().stream()
                .filter(link -> link.type().endsWith("/" + type))
                .map(Link::part)
                .findFirst()
                .orElse(null);
    }

    private void readSheets() throws IOException {
        try (XmlInput xml = open(main)) {
            while (xml.nextWithin(0)) {
                Link link = xml.name().equals("sheet") ? links.get(xml.attribute("id")) : null;
                if (xml.name().equals("workbookPr")) {
                    from1904 |= "1".equals(xml.attribute("date1904")) || "true".equals(xml.attribute("date1904"));
                } else if (link != null && link.type().endsWith("/worksheet")) {
                    String sheet = XmlText.unescape(String.valueOf(xml.attribute("name")));
                    sheets.put(sheet, link.part());
                    if (Objects.requireNonNullElse(xml.attribute("state"), "visible")
                            .equals("visible")) {
                        visible.add(sheet);
                    }
                }
            }
        }
    }

    private XmlInput open(String part) throws IOException {
        return new XmlInput(name + " (" + part + ")", archive.open(part));
    }

    /** The bytes of the sheet that is named, or else of the first that is not hidden. */
    Archive.Checked sheet(@Nullable String wanted) throws IOException {
        List<String> names = List.copyOf(sheets.keySet());
        String sheet = wanted != null ? wanted : visible.stream().findFirst().orElse("");
        int index = Names.indexOf(names, sheet);
        if (index < 0) {
            throw new EtlException(name + " has no sheet \"" + sheet + "\". " + Names.suggest(sheet, names));
        }
        return archive.open(Objects.requireNonNull(sheets.get(names.get(index))));
    }

    List<String> visibleSheets() {
        return visible;
    }

    /** The style of each index that a cell may name. */
    List<CellStyle> styles() throws IOException {
        String part = part(links, "styles");
        List<CellStyle> styles = new ArrayList<>();
        if (part == null || archive.find(part) == null) {
            return styles;
        }
        Map<String, CellStyle> custom = new HashMap<>();
        try (XmlInput xml = open(part)) {
            for (String section = ""; xml.nextWithin(0); ) {
                section = xml.depth() == 2 ? xml.name() : section;
                if (section.equals("numFmts") && xml.name().equals("numFmt")) {
                    custom.put(
                            String.valueOf(xml.attribute("numFmtId")),
                            CellStyle.of(String.valueOf(xml.attribute("formatCode")), from1904));
                } else if (section.equals("cellXfs") && xml.name().equals("xf")) {
                    String id = Objects.requireNonNullElse(xml.attribute("numFmtId"), "0");
                    styles.add(custom.computeIfAbsent(id, builtIn -> CellStyle.builtIn(builtIn, from1904)));
                }
            }
        }
        return styles;
    }

    SharedStrings strings() throws IOException {
        String part = part(links, "sharedStrings");
        if (part == null || archive.find(part) == null) {
            return new SharedStrings(() -> null);
        }
        try (XmlInput xml = open(part)) {
            return new SharedStrings(() -> {
                while (xml.nextWithin(0)) {
                    if (xml.name().equals("si")) {
                        return richText(xml);
                    }
                }
                return null;
            });
        }
    }

    /** The text of the runs in the current element, without their phonetic guides. */
    static String richText(XmlInput xml) {
        String text = "";
        for (int within = xml.depth(); xml.nextWithin(within); ) {
            if (xml.name().equals("rPh")) {
                xml.finish(null);
            } else if (xml.name().equals("t")) {
                text = text.isEmpty() ? xml.text() : text + xml.text();
                if (text.length() > RecordCursor.LIMIT) {
                    throw xml.failure(
                            "a cell has more than " + RecordCursor.LIMIT + " characters, which is the limit.");
                }
            }
        }
        return XmlText.unescape(text);
    }

    @Override
    public void close() {
        archive.close();
    }
}
