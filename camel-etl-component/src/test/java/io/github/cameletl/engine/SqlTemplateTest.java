package io.github.cameletl.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.job.EtlException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTemplateTest {

    private static final Map<String, Object> VALUES = Map.of(
            "@@ORG:name@@", "O'Neil",
            "@@ORG:it's@@", "x",
            "@@ORG:sly@@", "'; drop table x; -- @@ORG:name@@ ?",
            "@@STG:0,#ID@@", 7L,
            "@@VAR:day@@", LocalDate.of(2024, 2, 29),
            "{{days}}", "3");

    private static Sql bind(String sql, Object... arguments) {
        return SqlTemplate.bind(sql, VALUES::get, Arrays.asList(arguments));
    }

    private static Sql sql(String text, Object... parameters) {
        return new Sql(text, Arrays.asList(parameters));
    }

    @Test
    void aBareTokenKeepsItsTypeAndAQuotedOneIsText() {
        assertThat(bind("select @@STG:0,#ID@@::int, '@@STG:0,#ID@@', '@@VAR:day@@', '@@ORG:none@@', '@@ORG:it's@@'"))
                .isEqualTo(sql("select ?::int, ?, ?, ?, ?", 7L, "7", LocalDate.of(2024, 2, 29), null, "x"));
    }

    @Test
    void aLongerLiteralIsBoundWhole() {
        assertThat(bind("select 1 where a like'%@@ORG:name@@''s {{days}}@@ORG:none@@%' and b = N'{{days}}'"))
                .isEqualTo(sql("select 1 where a like ? and b = ?", "%O'Neil's 3%", "3"));
    }

    @Test
    void aValueIsNeverScannedAgain() {
        assertThat(bind("select '<@@ORG:sly@@>', ?", "{{days}}"))
                .isEqualTo(sql("select ?, ?", "<'; drop table x; -- @@ORG:name@@ ?>", "{{days}}"));
    }

    @Test
    void argumentsAndTokensKeepTheirOrder() {
        assertThat(bind("select ?, {{days}}, ?, a ?? 'b'", 1L, null))
                .isEqualTo(sql("select ?, ?, ?, a ?? 'b'", 1L, "3", null));
        assertThatThrownBy(() -> bind("select ?, ?", 1L)).hasMessageContaining("has 2 ? but is given 1");
    }

    @Test
    void commentsAndQuotesHideWhatIsInThem() {
        String text =
                "select '?', \"?\", `it's`, $x$ ' ? $x$, E'\\'?', '{{1,2},{3,4}}', @@version /* ? {{days}} */ -- '?";
        assertThat(bind(text)).isEqualTo(sql(text));
    }

    @Test
    void aTypedLiteralIsBoundInItsType() {
        assertThat(bind("select DATE '2024-01-0{{days}}', timestamp '@@VAR:day@@ 10:00:00'"))
                .isEqualTo(sql(
                        "select ?, ?",
                        LocalDate.of(2024, 1, 3),
                        LocalDate.of(2024, 2, 29).atTime(10, 0)));
        assertThatThrownBy(() -> bind("select date '@@ORG:name@@'"))
                .isInstanceOf(EtlException.class)
                .hasMessageContaining("@@ORG:name@@");
    }

    @Test
    void anIntervalStaysAnInterval() {
        assertThat(bind("select interval '{{days}} days', interval '{{days}}' day"))
                .isEqualTo(sql("select CAST(? AS INTERVAL), interval ? day", "3 days", "3"));
    }

    @Test
    void fromDoesNotAlwaysStartAName() {
        assertThat(bind("select extract(year from @@VAR:day@@) where a is distinct from {{days}}")
                        .parameters())
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select * from {{days}}",
                "select * from t_{{days}}",
                "select {{days}}.a",
                "select \"{{days}}\"",
                "select 1 order by {{days}}",
                "select 1 where {{days}}",
                "do $$ {{days}} $$",
                "select '{{days}}",
                "{{days}}"
            })
    void aTokenThatIsNoValueIsRefused(String text) {
        assertThatThrownBy(() -> bind(text))
                .isInstanceOf(EtlException.class)
                .hasMessageContaining("{{days}} can only stand for a value");
    }

    @Test
    void aBackslashBesideATokenIsNotGuessedAt() {
        assertThatThrownBy(() -> bind("select 'a\\n{{days}}'")).hasMessageContaining("backslash");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "commit",
                "/* x */ Rollback to a",
                "update t set a = 1; begin",
                "start transaction",
                "savepoint a",
                "set @@session.autocommit = 1",
                "create trigger g after insert on t begin select 1; end; commit"
            })
    void transactionControlIsRefused(String text) {
        assertThatThrownBy(() -> SqlTemplate.refuseTransactionControl(text)).hasMessageContaining("commitCount");
    }

    @Test
    void ddlIsFoundInAnyStatementButNotInText() {
        String trigger = "create trigger g after insert on t begin select case when 1 then 2 end; select 1; end;";
        SqlTemplate.refuseTransactionControl(trigger + " select '; commit'");
        assertThat(SqlTemplate.isDdl(trigger)).isTrue();
        assertThat(SqlTemplate.isDdl("select 1; -- x\n truncate t")).isTrue();
        assertThat(SqlTemplate.isDdl("update t set comment = '; drop table t';;"))
                .isFalse();
    }

    @Test
    void theTerminatorAndTrailingCommentsAreRemoved() {
        assertThat(SqlTemplate.withoutTerminator("select ';' -- a\nfrom t ; /* b */ ; -- c"))
                .isEqualTo("select ';' -- a\nfrom t");
    }
}
