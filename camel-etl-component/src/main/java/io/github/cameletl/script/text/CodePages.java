package io.github.cameletl.script.text;

import io.github.cameletl.engine.RowFault;
import java.nio.charset.Charset;
import java.util.Optional;

/** The numbers by which RTF names encodings. */
final class CodePages {

    private static final Cache<Integer, Charset> CHARSETS = new Cache<>(CodePages::find);

    private CodePages() {}

    static Charset charset(int page) {
        return CHARSETS.get(page);
    }

    /** Empty for a font that follows the document. */
    static Optional<Integer> ofFontCharset(int fontCharset) {
        return Optional.ofNullable(
                switch (fontCharset) {
                    case 0, 2 -> 1252;
                    case 77 -> 10000;
                    case 128 -> 932;
                    case 129 -> 949;
                    case 130 -> 1361;
                    case 134 -> 936;
                    case 136 -> 950;
                    case 161 -> 1253;
                    case 162 -> 1254;
                    case 163 -> 1258;
                    case 177 -> 1255;
                    case 178 -> 1256;
                    case 186 -> 1257;
                    case 204 -> 1251;
                    case 222 -> 874;
                    case 238 -> 1250;
                    case 254 -> 437;
                    case 255 -> 850;
                    default -> null;
                });
    }

    private static Charset find(int page) {
        String name = switch (page) {
            // Under "cp", Java has IBM's code pages of these numbers.
            case 874, 932, 936, 949, 950, 1361 -> "ms" + page;
            case 10000 -> "x-MacRoman";
            case 65001 -> "UTF-8";
            default -> "cp" + page;
        };
        if (!Charset.isSupported(name)) {
            throw new RowFault(null, "the RTF is in code page " + page + ", which is not supported");
        }
        return Charset.forName(name);
    }
}
