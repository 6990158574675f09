package io.github.cameletl.value;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** True and false. Of the numbers only 1 and 0 fit: a status of 3 would not come back. */
final class BooleanCodec extends ParsingCodec {

    @Override
    Object parse(String text) {
        Boolean truth = word(text);
        if (truth == null) {
            throw new BadValue(
                    text,
                    "is not true/false, yes/no, y/n, t/f, on/off or 1/0; correct it or translate it with values on"
                            + " the mapping");
        }
        return truth;
    }

    @Override
    Object cast(Object value) {
        if (value instanceof Boolean) {
            return value;
        }
        boolean number = value instanceof Number amount && Numbers.isFinite(amount);
        return parse(Values.text(number ? Numbers.of(value).stripTrailingZeros() : value));
    }

    static @Nullable Boolean word(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> null;
        };
    }
}
