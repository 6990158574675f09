package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.IRREVERSIBLE;
import static io.github.cameletl.job.helper.Effect.Kind.NONE;

/** The Files area: the folder {@code files} beside the job. A change answers whether it worked. */
public interface FileMembers {

    @Effect(NONE)
    boolean FileExists(String name);

    /** UTF-8 text; empty if there is no such file. */
    @Effect(NONE)
    String ReadFile(String name);

    @Effect(IRREVERSIBLE)
    boolean WriteFile(String name, String text);

    @Effect(IRREVERSIBLE)
    boolean MoveFile(String from, String to);

    @Effect(IRREVERSIBLE)
    boolean CopyFile(String from, String to);

    @Effect(IRREVERSIBLE)
    boolean DeleteFile(String name);

    @Effect(IRREVERSIBLE)
    boolean ExtractZipToDirectory(String zip, String folder);

    @Effect(IRREVERSIBLE)
    boolean CreateZipFromDirectory(String folder, String zip);
}
