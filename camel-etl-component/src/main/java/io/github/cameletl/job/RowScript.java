package io.github.cameletl.job;

import org.jspecify.annotations.Nullable;

/** Java code that stands where a script can. It may run more than once for a row, so it should keep no state. */
@FunctionalInterface
public interface RowScript {

    /** Returns the field's value, the condition's verdict or the variable's value; a procedure's is ignored. */
    @Nullable
    Object run(Starfish starfish) throws Exception;
}
