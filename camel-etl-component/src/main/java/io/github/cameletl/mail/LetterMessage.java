package io.github.cameletl.mail;

import io.github.cameletl.engine.Letter;
import jakarta.activation.DataHandler;
import jakarta.mail.Address;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentDisposition;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.ParameterList;
import jakarta.mail.util.ByteArrayDataSource;
import java.net.URLConnection;
import java.util.Map;
import java.util.Objects;

/** A letter as a MIME message in UTF-8. The transport leaves the Bcc header out of what it sends. */
final class LetterMessage extends MimeMessage {

    private static final String UTF_8 = "UTF-8";

    LetterMessage(Session session, Letter letter, InternetAddress defaultSender, String id) throws MessagingException {
        super(session);
        Addresses addresses = Addresses.of(letter);
        InternetAddress from = Objects.requireNonNullElse(addresses.from(), defaultSender);
        String display = letter.fromDisplay();
        setFrom(display == null || display.isBlank() ? from : Addresses.named(from.getAddress(), display));
        setRecipients(Message.RecipientType.TO, addresses.to().toArray(Address[]::new));
        setRecipients(Message.RecipientType.CC, addresses.cc().toArray(Address[]::new));
        setRecipients(Message.RecipientType.BCC, addresses.bcc().toArray(Address[]::new));
        setSubject(Addresses.oneLine(letter.subject()), UTF_8);
        setHeader("Message-ID", Addresses.oneLine(id.startsWith("<") ? id : "<" + id + ">"));
        fill(letter);
    }

    /** Keeps the given id. */
    @Override
    protected void updateMessageID() {}

    private void fill(Letter letter) throws MessagingException {
        String subtype = letter.html() ? "html" : "plain";
        if (letter.attachments().isEmpty()) {
            setText(letter.body(), UTF_8, subtype);
            return;
        }
        MimeBodyPart text = new MimeBodyPart();
        text.setText(letter.body(), UTF_8, subtype);
        MimeMultipart parts = new MimeMultipart(text);
        for (Map.Entry<String, byte[]> file : letter.attachments().entrySet()) {
            parts.addBodyPart(attachment(Addresses.oneLine(file.getKey()), file.getValue()));
        }
        setContent(parts);
    }

    private static MimeBodyPart attachment(String name, byte[] content) throws MessagingException {
        String type = URLConnection.guessContentTypeFromName(name);
        // A message/* part may not be Base64, and any other encoding would change the file's line ends.
        if (type == null || type.startsWith("message/")) {
            type = "application/octet-stream";
        }
        ParameterList parameters = new ParameterList();
        parameters.set("filename", name, UTF_8);
        MimeBodyPart part = new MimeBodyPart();
        part.setDataHandler(new DataHandler(new ByteArrayDataSource(content, type)));
        // Left to itself, Jakarta Mail puts the JVM's charset in these headers.
        part.setHeader("Content-Type", type);
        part.setHeader("Content-Disposition", new ContentDisposition(Part.ATTACHMENT, parameters).toString());
        part.setHeader("Content-Transfer-Encoding", "base64");
        return part;
    }
}
