package io.github.cameletl.script.facade;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.helper.TextMembers;
import io.github.cameletl.script.text.DotNetDates;
import io.github.cameletl.script.text.EmailAddresses;
import io.github.cameletl.script.text.Markup;
import io.github.cameletl.script.text.PersonName;
import io.github.cameletl.script.text.TimeZones;
import io.github.cameletl.value.Values;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

interface TextTopic extends TextMembers, Topic {

    @Override
    default String ParseName(String fullName, String part) {
        return PersonName.part(fullName, part);
    }

    @Override
    default String RemoveIllegalXMLCharacters(String text) {
        return Markup.removeIllegalXml(text);
    }

    @Override
    default boolean IsEmailValid(String address) {
        return EmailAddresses.isValid(address);
    }

    @Override
    default String FormatDate(@Nullable Object date, String pattern) {
        return DotNetDates.format(date, pattern, originFormat());
    }

    @Override
    default String GetMD5Hash(String text) {
        return hash("MD5", text);
    }

    @Override
    default String GetSHA256Hash(String text) {
        return hash("SHA-256", text);
    }

    @Override
    default String ConvertRTFToText(String rtf) {
        return Markup.rtfToText(rtf);
    }

    @Override
    default String ConvertHTMLToText(String html) {
        return Markup.htmlToText(html);
    }

    @Override
    default byte[] ConvertBase64ToBytes(String base64) {
        try {
            // The MIME decoder would pass over any stray character, and not only over line breaks.
            return Base64.getDecoder().decode(base64.replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw new RowFault(null, "the text is not Base64: " + e.getMessage());
        }
    }

    @Override
    default @Nullable LocalDateTime ConvertTimeZone(@Nullable Object date, String from, String to) {
        return date == null || Values.isBlank(date) ? null : TimeZones.convert(date, from, to, originFormat());
    }

    private Format originFormat() {
        return context().job().origin().format();
    }

    private static String hash(String algorithm, String text) {
        try {
            byte[] digest = MessageDigest.getInstance(algorithm).digest(text.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new EtlException("This Java installation has no " + algorithm + ".", e);
        }
    }
}
