package io.github.cameletl.script.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmailAddressesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann@example.org",
                "o'neil+tag@mail.example.co.uk",
                "a_b-c.d@x-y.example",
                "\"a b\"@example.org",
                "jörg@bücher.example",
                "ANN@EXAMPLE.INFO"
            })
    void acceptsAWellFormedAddress(String text) {
        assertThat(EmailAddresses.isValid(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ann",
                "ann@",
                "@example.org",
                "ann@example",
                "ann@@example.org",
                "a@b@example.org",
                "a b@example.org",
                ".ann@example.org",
                "ann.@example.org",
                "a..b@example.org",
                "ann@example..org",
                "ann@example.org.",
                "ann@-example.org",
                "ann@exa_mple.org",
                "ann@example.123",
                " ann@example.org",
                "ann@example.org\n",
                "Ann <ann@example.org>",
                "a@example.org,b@example.org",
                "a@example.org;b@example.org",
                "mailto:ann@example.org",
                "ann\u200b@example.org",
                "ann\u00a0@example.org"
            })
    void refusesAnythingElse(String text) {
        assertThat(EmailAddresses.isValid(text)).isFalse();
    }

    @Test
    void keepsToTheLengthsThatSmtpAllows() {
        assertThat(EmailAddresses.isValid("a".repeat(64) + "@example.org")).isTrue();
        assertThat(EmailAddresses.isValid("a".repeat(65) + "@example.org")).isFalse();
        assertThat(EmailAddresses.isValid("a@" + "b.".repeat(130) + "org")).isFalse();
    }
}
