package io.github.cameletl.job.helper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What becomes of a call when its row is rolled back or tried again. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Effect {

    Kind value();

    enum Kind {
        /** Only reads. */
        NONE,
        /** Commits with the row, exactly once. */
        TRANSACTIONAL,
        /** Is kept in memory and undone with the row. A resumed run starts without it. */
        MEMORY,
        /** Happens after the row commits, at least once. */
        DEFERRED,
        /** May be repeated or lost. */
        DIAGNOSTIC,
        /** Happens at once and stays. A preview leaves it out. */
        IRREVERSIBLE
    }
}
