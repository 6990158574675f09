package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.InvalidJobException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a run of its own. */
abstract class InSmallRun {

    final SmallRun run = new SmallRun();

    @AfterEach
    void closeRun() throws SQLException {
        run.close();
    }

    void assertGives(String script, Object expected) {
        assertThat(run.eval(script)).as(script).isEqualTo(expected);
    }

    void assertRejects(String script, String... message) {
        assertThatThrownBy(() -> run.eval(script), "%s", script)
                .isInstanceOf(RowFault.class)
                .hasMessageContainingAll(message);
    }

    void assertInvalid(String script, String... message) {
        assertThatThrownBy(() -> run.host().compile(SmallRun.script(script)), "%s", script)
                .isInstanceOf(InvalidJobException.class)
                .hasMessageContainingAll(message);
    }

    static List<Object> list(Object... items) {
        return Arrays.asList(items);
    }
}
