package io.github.cameletl.engine;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A key without what a column's type or collation may ignore: case, accents, outer spaces and a number's spelling. */
final class LooseKey {

    private static final Pattern MARKS = Pattern.compile("\\p{M}+");
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,100}(\\.\\d{0,100})?");

    private LooseKey() {}

    static List<String> of(List<String> parts) {
        return parts.stream().map(LooseKey::fold).toList();
    }

    private static String fold(String part) {
        String text = part.strip();
        if (NUMBER.matcher(text).matches()) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toUpperCase(Locale.ROOT);
    }
}
