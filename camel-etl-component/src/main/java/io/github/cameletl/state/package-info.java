/** Checkpoints, rejects, the outbox, xrefs and variables, in {@code etl_*} tables. */
@NullMarked
package io.github.cameletl.state;

import org.jspecify.annotations.NullMarked;
