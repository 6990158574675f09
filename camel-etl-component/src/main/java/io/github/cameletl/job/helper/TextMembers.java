package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.NONE;

import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Conversions of text and dates. */
public interface TextMembers {

    /** The Title, First, Middle, Last, Pedigree or Degree of a person's name; empty if it has none. */
    @Effect(NONE)
    String ParseName(String fullName, String part);

    @Effect(NONE)
    String RemoveIllegalXMLCharacters(String text);

    @Effect(NONE)
    boolean IsEmailValid(String address);

    /** A date in a .NET pattern; empty if either is invalid. */
    @Effect(NONE)
    String FormatDate(@Nullable Object date, String pattern);

    /** Lower-case hex, of the text as UTF-8. */
    @Effect(NONE)
    String GetMD5Hash(String text);

    /** Lower-case hex, of the text as UTF-8. */
    @Effect(NONE)
    String GetSHA256Hash(String text);

    @Effect(NONE)
    String ConvertRTFToText(String rtf);

    @Effect(NONE)
    String ConvertHTMLToText(String html);

    @Effect(NONE)
    byte[] ConvertBase64ToBytes(String base64);

    /** Takes IANA and Windows zone names. A blank date gives null. */
    @Effect(NONE)
    @Nullable
    LocalDateTime ConvertTimeZone(@Nullable Object date, String from, String to);
}
