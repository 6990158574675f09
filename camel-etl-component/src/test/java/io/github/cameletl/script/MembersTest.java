package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.job.Starfish;
import io.github.cameletl.job.helper.Effect;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Ties together the Java interface, the JavaScript object, the declarations and the manual. */
class MembersTest extends InSmallRun {

    /** What scripts written for StarfishETL call. */
    private static final String[] EXPECTED = """
            ProjectName JobName CurrentStageName TotalRows CurrentRow ReturnValue Origin OriginData PreviewMode
            ErrorMessage SuppressError GetSetting SaveSetting DeleteSetting GotoStage GotoJob GotoNextRow EndJob
            ExecScalar ExecScalarCache ExecSQL SmartLookup SmartQuery SmartQueryDT LogMessage SendEmail ParseName
            RemoveIllegalXMLCharacters GetStageValue GetStageVariable SetLastRunDate IsEmailValid FormatDate
            GetMD5Hash GetSHA256Hash FileExists MoveFile CopyFile DeleteFile ReadFile WriteFile ExtractZipToDirectory
            CreateZipFromDirectory XRefWrite XRefRead XRefClear XrefSetFlag XrefGetFlag XrefClearFlag
            ConvertRTFToText ConvertHTMLToText ConvertBase64ToBytes ConvertTimeZone ParseJson GetJSON JSONArrayCount
            GetQueuedJSON GetQueuedXML GetQueuedDT SetQueuedJSON SetQueuedDT Queued""".split("\\s+");

    private static final Map<String, List<Method>> METHODS =
            Stream.of(Starfish.class.getMethods()).collect(Collectors.groupingBy(Method::getName));

    private static final Path ROOT = Path.of(System.getProperty("etl.root"));

    private List<String> scriptMembers() {
        return ((List<?>) run.eval("Object.keys(Starfish)"))
                .stream().map(String::valueOf).toList();
    }

    @Test
    void noMemberIsMissing() {
        assertThat(METHODS).containsOnlyKeys(EXPECTED);
        assertThat(scriptMembers()).contains(EXPECTED).contains("ParseJSON", "XrefWrite", "XRefSetFlag", "vbCritical");
    }

    @Test
    void everyMemberHasExactlyOneEffect() {
        METHODS.forEach((name, overloads) -> {
            assertThat(overloads).as(name).allMatch(method -> method.isAnnotationPresent(Effect.class));
            assertThat(overloads.stream().map(MembersTest::effect).distinct())
                    .as(name)
                    .hasSize(1);
        });
    }

    @Test
    void everyMemberHasATestOfItsBehaviour() throws IOException {
        String tests = Files.readString(
                ROOT.resolve("camel-etl-component/src/test/java/io/github/cameletl/script/StarfishTest.java"));
        assertThat(EXPECTED)
                .allSatisfy(name -> assertThat(tests).as(name).containsPattern("Starfish\\." + name + "\\b"));
    }

    @Test
    void theDeclarationsMatchTheHelper() throws IOException {
        String declarations;
        try (InputStream in = ScriptHost.class.getResourceAsStream("starfish.d.ts")) {
            declarations = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        String helper = declarations.substring(declarations.indexOf("interface StarfishHelper"));
        Map<String, Long> arguments = new HashMap<>();
        Pattern.compile("(?m)^  (?:readonly )?(\\w+)(\\(.*\\))?:")
                .matcher(helper)
                .results()
                .forEach(member -> arguments.merge(
                        member.group(1),
                        member.group(2) == null
                                ? -1
                                : member.group(2).chars().filter(c -> c == ':').count(),
                        Math::max));
        assertThat(arguments).containsOnlyKeys(scriptMembers());
        METHODS.forEach((name, overloads) -> {
            boolean property = Member.ALL.get(name).isProperty() || name.equals("OriginData");
            long most = overloads.stream()
                    .mapToLong(Method::getParameterCount)
                    .max()
                    .orElseThrow();
            assertThat(arguments.get(name)).as(name).isEqualTo(property ? -1 : most);
        });
    }

    @Test
    void theManualGivesEachMemberWithItsEffect() throws IOException {
        List<String> lines = Files.readAllLines(ROOT.resolve("docs/starfish.md"));
        METHODS.forEach((name, overloads) -> {
            Effect.Kind effect = effect(overloads.get(0));
            String cell = effect == Effect.Kind.NONE ? "" : effect.name().toLowerCase(Locale.ROOT) + " ";
            assertThat(lines)
                    .as(name)
                    .anyMatch(line -> line.matches("\\| [^|]*`" + name + "[`(].*\\| " + cell + "\\|"));
        });
    }

    private static Effect.Kind effect(Method method) {
        return method.getAnnotation(Effect.class).value();
    }
}
