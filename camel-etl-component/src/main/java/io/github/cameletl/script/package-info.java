/** Runs a job's scripts: JavaScript in a sandbox, or Java, both with the same helper. */
@NullMarked
package io.github.cameletl.script;

import org.jspecify.annotations.NullMarked;
