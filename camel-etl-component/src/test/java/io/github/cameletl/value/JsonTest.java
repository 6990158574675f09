package io.github.cameletl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {

    @Test
    void numbersKeepEveryDigit() {
        String json = "[12345678901234567.89,19.90,9007199254740993,123456789012345678901234567890,-0.000000001]";

        assertThat(Json.write(Json.read(json))).isEqualTo(json);
        assertThat(Json.read("7")).isEqualTo(7L);
        assertThat(Json.read("19.90")).isEqualTo(new BigDecimal("19.90"));
        assertThat(Json.write(Json.read("[1e3,1e999999999]"))).isEqualTo("[1000,1E+999999999]");
    }

    @Test
    void objectsKeepTheirOrderAndTheirNulls() {
        String json = "{\"z\":null,\"a\":[true,false,null,{}],\"\":\"K\u00F6ln \uD83D\uDE00\"}";

        assertThat(Json.write(Json.read(json))).isEqualTo(json);
        assertThat(Json.read("null")).isNull();
    }

    @Test
    void nulAndLoneSurrogatesAreEscapedAndComeBack() {
        Map<String, String> value = Map.of("k\uDC00", "a\0b\uD83D");

        assertThat(Json.write(value)).isEqualTo("{\"k\\uDC00\":\"a\\u0000b\\uD83D\"}");
        assertThat(Json.read(Json.write(value))).isEqualTo(value);
    }

    @Test
    void anyStringSurvivesStorageAsUtf8() {
        Random random = new Random(1);
        String alphabet = "a\"\\\0\n\u2028\uD83D\uDE00\uFFFF";
        for (int i = 0; i < 2000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(8), 0, alphabet.length()).forEach(at -> text.append(alphabet.charAt(at)));
            byte[] stored = Json.write(text).getBytes(StandardCharsets.UTF_8);

            assertThat(Json.read(new String(stored, StandardCharsets.UTF_8))).isEqualTo(text.toString());
        }
    }

    @Test
    void valuesThatJsonLacksAreWrittenAsText() {
        List<Object> values = List.of(LocalDate.of(2026, 3, 4), new byte[] {1}, Double.NaN, 1e21, 5, new int[] {1});

        assertThat(Json.write(values)).isEqualTo("[\"2026-03-04\",\"\\\\x01\",\"NaN\",1000000000000000000000,5,[1]]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " ", "{", "[1,", "[1}", "]", "{a:1}", "'a'", "1 2", "NaN", "01", "\"a", "/**/1", "{\"a\":}"})
    void malformedTextIsRefusedInOurOwnWords(String text) {
        assertThatThrownBy(() -> Json.read(text))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining("is not JSON")
                .hasMessageNotContaining("Feature")
                .hasMessageNotContaining("Source");
    }

    @Test
    void aFaultIsGivenItsPosition() {
        assertThatThrownBy(() -> Json.read("[1,\n 2 3]")).hasMessageContaining("line 2, column 4");
    }

    @Test
    void aRepeatedKeyIsRefusedRatherThanLost() {
        assertThatThrownBy(() -> Json.read("{\"a\":null,\"a\":2}")).hasMessageContaining("\"a\" is a key twice");
    }

    @Test
    void nestingHasALimitBothWays() {
        String deepest = "[".repeat(Json.MAX_DEPTH) + "]".repeat(Json.MAX_DEPTH);
        List<Object> endless = new ArrayList<>();
        endless.add(Map.of("self", endless));

        assertThat(Json.write(Json.read(deepest))).isEqualTo(deepest);
        assertThatThrownBy(() -> Json.read("[" + deepest + "]")).hasMessageContaining("more than 500 deep");
        assertThatThrownBy(() -> Json.write(endless)).hasMessageContaining("more than 500 deep");
        assertThatThrownBy(() -> Values.of(endless)).hasMessageContaining("more than 500 deep");
    }

    @Test
    void endlessNumbersAreRefused() {
        assertThatThrownBy(() -> Json.read("9".repeat(1_000_000))).hasMessageContaining("more than 1000 digits");
        assertThatThrownBy(() -> Json.read("1e99999999999")).hasMessageContaining("more than 1000 digits");
    }
}
