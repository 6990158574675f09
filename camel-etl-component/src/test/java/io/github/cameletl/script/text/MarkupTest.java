package io.github.cameletl.script.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.cameletl.engine.RowFault;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkupTest {

    static Stream<Arguments> html() {
        return Stream.of(
                arguments("<h1>Hi</h1><p>One\n  <b>two</b>s</p> <p>3<br>4<br><br>5</p>", "Hi\n\nOne twos\n\n3\n4\n\n5"),
                arguments("a &amp; b&nbsp;&lt;c&gt; &euro;&#x1F600; 1 < 2", "a & b <c> €😀 1 < 2"),
                arguments("<title>t</title><style>p{}</style>a<script>x('<p>')</script><!-- c -->b", "ab"),
                arguments("<div>a</div><div><br></div><div>b<br></div><ul><li>c<li>d</ul>", "a\n\nb\nc\nd"),
                arguments("<table><tr><th>a<th> b <th>c<tr><td><td><td>3</table>", "a\tb\tc\n\t\t3"),
                arguments("<table><tr><td><p>a</p><td><p>b</p></table>", "a\n\nb"),
                arguments("<pre>a\r\n  b</pre>c   d", "a\n  b\n\nc d"),
                arguments("<div>".repeat(5000) + "deep", "deep"),
                arguments("", ""));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("html")
    void givesTheTextOfHtml(String html, String text) {
        assertThat(Markup.htmlToText(html)).isEqualTo(text);
    }

    /** In these bodies / stands for a backslash. */
    static Stream<Arguments> rtf() {
        return Stream.of(
                arguments(
                        "{/fonttbl{/f0 Arial;}}{/info{/title T}}One {/b two}/par\r\n3/line 4/tab 5/par",
                        "One two\n3\n4\t5"),
                arguments(" caf/'e9 /'80 /{/}// /ldblquote x/rdblquote /emdash a/~b/-c", "café € {}\\ “x”—a bc"),
                arguments("/ansicpg1251 /'c4/'e0", "Да"),
                arguments("/ansicpg932 /'93/'fa/'96/'7b/'83//", "日本ソ"),
                arguments("/ansicpg949 /'8c/'63", "똠"),
                arguments("/deff1{/fonttbl{/f0/fcharset0 A;}{/f1/fcharset161 B;}}/'e1{/f0/'e1}/'e1", "αáα"),
                arguments("/u1044?/u1072/'3f!/uc2/u26085/'93/'fa/uc0/u-10179/u-8704 x", "Да!日😀x"),
                arguments(" Zoë 日本 😀 /u233é.", "Zoë 日本 😀 é."),
                arguments("{/upr{?}{/*/ud{/u945?}}}", "α"),
                arguments("{/*/vendor secret}{/header top/par}{/v hidden}{/deleted gone}{/pict/bin3 }{}}a", "a"),
                arguments("{/field{/*/fldinst HYPERLINK x}{/fldrslt link}}", "link"),
                arguments("{/shp{/*/shpinst{/sp{/sn a}{/sv 1}}{/shptxt box}}{/shprslt box}}", "box"),
                arguments("/trowd a/cell b/cell/row c/cell d/cell/row", "a\tb\nc\td"),
                arguments(" one/\ntwo", "one\ntwo"));
    }

    @ParameterizedTest
    @MethodSource("rtf")
    void givesTheTextOfRtf(String body, String text) {
        assertThat(Markup.rtfToText("{\\rtf1\\ansi" + body.replace('/', '\\') + "}\r\n\0"))
                .isEqualTo(text);
    }

    @Test
    void leavesTextThatIsNotRtfAlone() {
        assertThat(Markup.rtfToText(" C:\\notes {1}\n")).isEqualTo(" C:\\notes {1}\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\\rtf1 cut",
                "{\\rtf1 a}b}",
                "{\\rtf1\\'zz}",
                "{\\rtf1\\bin2000000000 x}",
                "{\\rtf1\\bin99999999999 x}",
                "{\\rtf1\\ansicpg932 \\'93}",
                "{\\rtf1\\ansicpg7 \\'e9}"
            })
    void refusesDamagedRtf(String rtf) {
        assertThatThrownBy(() -> Markup.rtfToText(rtf))
                .isInstanceOf(RowFault.class)
                .hasMessageContaining("RTF");
    }

    @Test
    void removesOnlyWhatXmlForbids() {
        assertThat(Markup.removeIllegalXml("a\0\u000b\u001f\t\r\n<&é😀\ud800b\udc00\ufffe\uffff\ufffd"))
                .isEqualTo("a\t\r\n<&é😀b\ufffd");
    }
}
