package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.NONE;
import static io.github.cameletl.job.helper.Effect.Kind.TRANSACTIONAL;

import org.jspecify.annotations.Nullable;

/** What a project keeps from run to run. A read that finds nothing gives the empty text. */
public interface StateMembers {

    @Effect(NONE)
    String GetSetting(String name);

    @Effect(TRANSACTIONAL)
    void SaveSetting(String name, String value);

    /** Returns the value that it had. */
    @Effect(TRANSACTIONAL)
    String DeleteSetting(String name);

    @Effect(TRANSACTIONAL)
    default void SetLastRunDate() {
        SetLastRunDate(null);
    }

    /** Null stands for the start of the run. */
    @Effect(TRANSACTIONAL)
    void SetLastRunDate(@Nullable Object date);

    @Effect(TRANSACTIONAL)
    void XRefWrite(String list, String oldId, String newId);

    @Effect(NONE)
    String XRefRead(String list, String oldId);

    @Effect(TRANSACTIONAL)
    void XRefClear(String list);

    @Effect(TRANSACTIONAL)
    void XrefSetFlag(String list, String oldId, boolean flag);

    @Effect(NONE)
    boolean XrefGetFlag(String list, String oldId);

    /** Clears the flag of every entry, and returns true. */
    @Effect(TRANSACTIONAL)
    boolean XrefClearFlag(String list);
}
