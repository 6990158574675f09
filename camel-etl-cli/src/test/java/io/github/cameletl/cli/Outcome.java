package io.github.cameletl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.value.Json;
import java.util.Map;

/** What one command printed and returned. */
record Outcome(int code, String out, String err) {
    /** Fails unless the output is one JSON object on one line. */
    Map<?, ?> json() {
        assertThat(out.lines()).as(err).hasSize(1);
        return (Map<?, ?>) Json.read(out);
    }

    String field(String name) {
        return String.valueOf(json().get(name));
    }

    Outcome expect(int wanted) {
        assertThat(code).as(out + err).isEqualTo(wanted);
        assertThat(out + err).doesNotContain("\tat ", "\\tat ");
        return this;
    }
}
