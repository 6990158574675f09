package io.github.cameletl.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.GreenMailUtil;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.github.cameletl.engine.Letter;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Mail;
import io.github.cameletl.mail.Delivery.Outcome;
import jakarta.mail.BodyPart;
import jakarta.mail.Multipart;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MailerTest {

    private static final String ID = "run-1.7.1@example.org";
    private static final String PASSWORD = "p&ss+w)rd #{{1";
    private static final Letter HELLO = to("ann@example.org");

    @RegisterExtension
    static final GreenMailExtension SERVER = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    private static CamelContext camel;

    @BeforeAll
    static void startCamel() {
        camel = new DefaultCamelContext();
        camel.start();
    }

    @AfterAll
    static void stopCamel() {
        camel.stop();
    }

    @Test
    void sendsEveryPartOfALetterAndHidesTheBlindCopy() throws Exception {
        byte[] bytes = {'a', '\n', 0, (byte) 0xff};
        Letter letter = new Letter(
                List.of("Änn <ann@example.org>", " bob@bücher.example"),
                List.of("cat@example.org", ""),
                List.of("dan@example.org"),
                "shop@example.org",
                "Şop, 日本",
                "Grüße 😀",
                "<p>Zoë</p>",
                true,
                Map.of("請求書.txt", bytes));

        assertThat(mailer(uri()).send(letter, ID)).isEmpty();

        assertThat(SERVER.getUserManager().listUser())
                .extracting(user -> user.getEmail())
                .containsExactlyInAnyOrder(
                        "ann@example.org", "bob@xn--bcher-kva.example", "cat@example.org", "dan@example.org");
        MimeMessage mail = SERVER.getReceivedMessages()[0];
        assertThat(GreenMailUtil.getWholeMessage(mail)).doesNotContain("dan@");
        assertThat(mail.getMessageID()).isEqualTo("<" + ID + ">");
        assertThat(mail.getSubject()).isEqualTo("Grüße 😀");
        assertThat(mail.getHeader("Cc")).containsExactly("cat@example.org");
        assertThat(((InternetAddress) mail.getAllRecipients()[0]).getPersonal()).isEqualTo("Änn");
        assertThat(((InternetAddress) mail.getFrom()[0]).toUnicodeString()).isEqualTo("\"Şop, 日本\" <shop@example.org>");
        Multipart parts = (Multipart) mail.getContent();
        assertThat(parts.getBodyPart(0).isMimeType("text/html")).isTrue();
        assertThat(parts.getBodyPart(0).getContent()).isEqualTo("<p>Zoë</p>");
        BodyPart attachment = parts.getBodyPart(1);
        assertThat(attachment.getFileName()).isEqualTo("請求書.txt");
        assertThat(attachment.getInputStream()).hasBinaryContent(bytes);
    }

    @Test
    void textStaysText() throws Exception {
        String code = "{{secret}} ${body}";
        String more = "\r\nBcc: eve@example.org";
        Letter letter = new Letter(
                HELLO.to(),
                List.of(),
                List.of(),
                null,
                "Shop" + more,
                code + more,
                code + "\r\n.\r\nend",
                false,
                Map.of());

        assertThat(mailer(uri()).send(letter, ID)).isEmpty();

        assertThat(SERVER.getReceivedMessages()).hasSize(1);
        MimeMessage mail = SERVER.getReceivedMessages()[0];
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat(mail.getHeader("From")).containsExactly("\"Shop Bcc: eve@example.org\" <etl@example.org>");
        assertThat(mail.getSubject()).isEqualTo(code + " Bcc: eve@example.org");
        assertThat(mail.isMimeType("text/plain")).isTrue();
        assertThat(mail.getContent()).isEqualTo(letter.body());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " ",
                "ann",
                "a b@example.org",
                "ann@example.org\r\nBcc: eve@example.org",
                "\"a\r\n b\"@example.org",
                "ann@example.org, eve@example.org",
                "all: eve@example.org;",
                "jörg@example.org",
                "ann@straße.example"
            })
    void refusesALetterWithoutAGoodRecipient(String address) {
        assertThatThrownBy(() -> Mailer.check(to(address)))
                .isInstanceOf(RowFault.class)
                .hasMessageContaining("address");
        assertThat(mailer(uri()).deliver(to(address), ID).outcome()).isEqualTo(Outcome.REFUSED);
        assertThat(SERVER.getReceivedMessages()).isEmpty();
    }

    @Test
    void signsInWithSettingsThatHavePlaceholders() {
        SERVER.setUser("etl@example.org", "etl", PASSWORD);
        Map<String, String> values = Map.of("{{uri}}", uri(), "{{user}}", "etl", "{{good}}", PASSWORD);
        UnaryOperator<String> fill = text -> values.getOrDefault(text, text);

        Mailer right = new Mailer(camel, new Mail("{{uri}}", "{{user}}", "{{good}}", null), fill);
        Mailer wrong = new Mailer(camel, new Mail("{{uri}}", "{{user}}", "wrong", null), fill);

        assertThat(wrong.deliver(HELLO, ID).outcome()).isEqualTo(Outcome.TRY_LATER);
        assertThat(wrong.send(HELLO, ID)).contains("535");
        assertThat(right.deliver(HELLO, ID)).isEqualTo(new Delivery(Outcome.SENT, ""));
        assertThat(SERVER.getReceivedMessages()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            RCPT, 550 no such user,  REFUSED
            RCPT, 450 greylisted,    TRY_LATER
            MAIL, 553 bad sender,    REFUSED
            MAIL, 530 sign in first, TRY_LATER
            .,    552 too large,     REFUSED
            .,    451 disk full,     TRY_LATER
            """)
    void tellsAFinalRefusalFromAPassingOne(String command, String reply, Outcome outcome) throws IOException {
        try (ScriptedSmtp server = new ScriptedSmtp(command, reply)) {
            Delivery delivery = mailer(server.uri()).deliver(HELLO, ID);
            assertThat(delivery.outcome()).isEqualTo(outcome);
            assertThat(delivery.error()).contains(reply);
        }
    }

    @Test
    void givesUpOnAServerThatFallsSilent() throws IOException {
        try (ScriptedSmtp server = new ScriptedSmtp("MAIL", "")) {
            Delivery delivery = mailer(server.uri() + "?connectionTimeout=300").deliver(HELLO, ID);
            assertThat(delivery.outcome()).isEqualTo(Outcome.TRY_LATER);
            assertThat(delivery.error()).contains("timed out");
        }
    }

    @Test
    void triesLaterWhenTheServerIsDown() {
        Mailer mailer = mailer(uri());
        SERVER.stop();
        Delivery delivery = mailer.deliver(HELLO, ID);
        assertThat(delivery.outcome()).isEqualTo(Outcome.TRY_LATER);
        assertThat(delivery.error()).contains("127.0.0.1");
    }

    @Test
    void neverRepeatsThePassword() throws IOException {
        try (ScriptedSmtp server = new ScriptedSmtp("AUTH", "535 $ " + PASSWORD)) {
            Mailer mailer = new Mailer(camel, new Mail(server.uri(), "etl", PASSWORD, null), text -> text);
            assertThat(mailer.send(HELLO, ID)).isEqualTo("535 AUTH PLAIN *** ***");
        }
        for (String uri : List.of(uri() + "?pasword=hunter2", "etl:hunter2@127.0.0.1")) {
            assertThatThrownBy(() -> mailer(uri))
                    .isInstanceOf(EtlException.class)
                    .hasMessageContaining("smtp://host:port")
                    .hasMessageNotContaining("hunter2")
                    .hasNoCause();
        }
    }

    private static String uri() {
        return "smtp://127.0.0.1:" + SERVER.getSmtp().getPort();
    }

    private static Mailer mailer(String uri) {
        return new Mailer(camel, new Mail(uri, null, null, "etl@example.org"), text -> text);
    }

    private static Letter to(String address) {
        return new Letter(List.of(address), List.of(), List.of(), null, null, "Hello", "Hello", false, Map.of());
    }
}
