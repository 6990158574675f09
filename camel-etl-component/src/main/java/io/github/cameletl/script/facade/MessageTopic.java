package io.github.cameletl.script.facade;

import io.github.cameletl.engine.Letter;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.helper.MessageMembers;
import io.github.cameletl.mail.Mailer;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

interface MessageTopic extends MessageMembers, Topic {

    @Override
    default void LogMessage(String message, int classification) {
        Level level = switch (classification) {
            case vbCritical -> Level.ERROR;
            case vbExclamation -> Level.WARNING;
            default -> Level.INFO;
        };
        context().log(level, message);
    }

    @Override
    default String SendEmail(
            String to,
            String subject,
            String body,
            String from,
            String fromDisplay,
            String cc,
            String bcc,
            boolean html,
            String attachments) {
        Letter letter = new Letter(
                split(to, ";"),
                split(cc, ";"),
                split(bcc, ";"),
                from.isBlank() ? null : from,
                fromDisplay.isBlank() ? null : fromDisplay,
                subject,
                body,
                html,
                capture(attachments));
        if (context().rowNumber() > 0) {
            // After the commit, it would be too late to blame the row.
            Mailer.check(letter);
        }
        return context().send(letter);
    }

    /** Now, because the script may change the files before the mail leaves. */
    private Map<String, byte[]> capture(String attachments) {
        Map<String, byte[]> captured = new LinkedHashMap<>();
        for (String path : split(attachments, ",")) {
            String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
            if (captured.put(name, files().readBytes(path)) != null) {
                throw new RowFault(null, "two attachments are named \"" + name + "\"; rename one");
            }
        }
        return captured;
    }

    private static List<String> split(String list, String separator) {
        return Stream.of(list.split(separator))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
