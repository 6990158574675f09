package io.github.cameletl.script.text;

import com.rtfparserkit.parser.RtfListenerAdaptor;
import com.rtfparserkit.parser.RtfStringSource;
import com.rtfparserkit.parser.raw.RawRtfParser;
import com.rtfparserkit.rtf.Command;
import com.rtfparserkit.rtf.CommandType;
import io.github.cameletl.engine.RowFault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Collects the text of one RTF document from RTF Parser Kit's tokens. The kit's own text converter is not used: it
 * takes IBM's Korean and Chinese code pages for Microsoft's, and lets the contents of unknown groups through.
 */
final class RtfText extends RtfListenerAdaptor {

    private static final Pattern BINARY = Pattern.compile("\\\\bin(-?\\d+) ?");

    /** Added to a character that stood in the document as itself, and so has no ASCII stand-in after it. */
    private static final int LITERAL = 0x10000;

    private static final Set<Command> SHOWN = EnumSet.of(
            Command.rtf,
            Command.field,
            Command.fldrslt,
            Command.listtext,
            Command.pntext,
            Command.object,
            Command.result,
            Command.shp,
            Command.shptxt,
            Command.nonesttables);

    private static final Set<Command> ESCAPES = EnumSet.of(Command.backslash, Command.opencurly, Command.closecurly);

    private final StringBuilder out = new StringBuilder();
    private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    private final Deque<Group> outer = new ArrayDeque<>();
    private final Map<Integer, Integer> fontPages = new HashMap<>();
    private Group group = new Group();
    private int documentPage = 1252;
    private int defaultFont;
    private int standIns;

    private RtfText() {}

    static String of(String rtf) {
        RtfText text = new RtfText();
        try {
            new RawRtfParser().parse(new RtfStringSource(forTokenizer(rtf)), text);
        } catch (IOException | IllegalStateException | IllegalArgumentException | NoSuchElementException e) {
            throw new RowFault(null, "the RTF is damaged or cut short; check that the origin gives the whole document");
        }
        return text.out.toString().stripTrailing();
    }

    /** The tokenizer knows only ASCII, takes no binary data from text, and drops a line break after a backslash. */
    private static String forTokenizer(String rtf) {
        StringBuilder ascii = new StringBuilder(rtf.length());
        Matcher binary = BINARY.matcher(rtf);
        int at = 0;
        while (at < rtf.length()) {
            char c = rtf.charAt(at);
            if (rtf.startsWith("\\bin", at) && binary.region(at, rtf.length()).lookingAt()) {
                at = binary.end() + Math.min(rtf.length(), Math.max(0, Integer.parseInt(binary.group(1))));
            } else if (c == '\\' && at + 1 < rtf.length()) {
                char next = rtf.charAt(at + 1);
                ascii.append('\\').append(next == '\r' || next == '\n' ? "par " : String.valueOf(next));
                at += 2;
            } else {
                if (c < 0x80) {
                    ascii.append(c);
                } else {
                    ascii.append("\\u").append(LITERAL + c).append(' ');
                }
                at++;
            }
        }
        return ascii.toString();
    }

    @Override
    public void processGroupStart() {
        decode();
        outer.push(group);
        group = group.inner();
        standIns = 0;
    }

    @Override
    public void processGroupEnd() {
        decode();
        group = outer.pop();
        standIns = 0;
    }

    @Override
    public void processCharacterBytes(byte[] bytes) {
        int skipped = Math.min(standIns, bytes.length);
        standIns -= skipped;
        if (isShown()) {
            encoded.write(bytes, skipped, bytes.length - skipped);
        }
    }

    private void decode() {
        if (encoded.size() == 0) {
            return;
        }
        int page = fontPages.getOrDefault(group.font < 0 ? defaultFont : group.font, documentPage);
        try {
            out.append(CodePages.charset(page).newDecoder().decode(ByteBuffer.wrap(encoded.toByteArray())));
            encoded.reset();
        } catch (CharacterCodingException e) {
            throw new RowFault(null, "the RTF has bytes that are not text in its code page " + page);
        }
    }

    @Override
    public void processCommand(Command command, int parameter, boolean hasParameter, boolean optional) {
        if (ESCAPES.contains(command)) {
            // These can be the second byte of a Japanese or Chinese character.
            processCharacterBytes(command.getCommandName().getBytes(StandardCharsets.US_ASCII));
            return;
        }
        decode();
        switch (command) {
            case optionalcommand -> group.aside = true;
            // A shape's text is inside its instructions, and the Unicode one of two versions inside their pair.
            case shpinst -> group.aside = isAside(0);
            case ud -> group.aside = isAside(1);
            case ansicpg -> documentPage = parameter & 0xFFFF;
            case mac -> documentPage = 10000;
            case pc -> documentPage = 437;
            case pca -> documentPage = 850;
            case deff -> defaultFont = parameter;
            case f -> group.font = parameter;
            case fcharset -> CodePages.ofFontCharset(parameter).ifPresent(page -> fontPages.put(group.font, page));
            case cpg -> fontPages.put(group.font, parameter);
            case uc -> group.standIns = Math.max(0, parameter);
            case u -> unicode(parameter);
            case v -> group.hidden = !hasParameter || parameter != 0;
            case deleted -> group.deleted = !hasParameter || parameter != 0;
            case plain -> group.reset();
            case row -> endRow();
            default -> {
                group.aside |= command.getCommandType() == CommandType.Destination && !SHOWN.contains(command);
                write(symbol(command));
            }
        }
    }

    private void unicode(int code) {
        String character = String.valueOf((char) code);
        if (code >= LITERAL) {
            write(character);
            return;
        }
        standIns = 0;
        write(character);
        standIns = group.standIns;
    }

    private void endRow() {
        if (isShown() && !out.isEmpty() && out.charAt(out.length() - 1) == '\t') {
            out.setLength(out.length() - 1);
        }
        write("\n");
    }

    private void write(String symbol) {
        if (standIns > 0) {
            standIns--;
        } else if (isShown()) {
            out.append(symbol);
        }
    }

    private boolean isAside(int levelsAboveParent) {
        return outer.stream().skip(levelsAboveParent).findFirst().orElseThrow().aside;
    }

    private boolean isShown() {
        return !outer.isEmpty() && !group.aside && !group.hidden && !group.deleted;
    }

    private static String symbol(Command command) {
        return switch (command) {
            case par, line, sect, page -> "\n";
            case tab, cell, nestcell -> "\t";
            case nonbreakingspace, emspace, enspace, qmspace -> " ";
            case nonbreakinghyphen -> "-";
            case emdash -> "—";
            case endash -> "–";
            case bullet -> "•";
            case lquote -> "‘";
            case rquote -> "’";
            case ldblquote -> "“";
            case rdblquote -> "”";
            case zwj -> "\u200D";
            case zwnj -> "\u200C";
            default -> "";
        };
    }

    /** What a pair of braces inherits, and forgets at its end. */
    private static final class Group {

        /** Not part of the running text: a table of fonts, a picture, a page header. */
        boolean aside;

        boolean hidden;
        boolean deleted;
        int font = -1;
        int standIns = 1;

        Group inner() {
            Group inner = new Group();
            inner.aside = aside;
            inner.hidden = hidden;
            inner.deleted = deleted;
            inner.font = font;
            inner.standIns = standIns;
            return inner;
        }

        void reset() {
            hidden = false;
            deleted = false;
            font = -1;
        }
    }
}
