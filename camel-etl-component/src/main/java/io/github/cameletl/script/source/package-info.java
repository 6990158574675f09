/** Rewrites the text of a script into what is compiled. Every line stays on its own line number. */
@NullMarked
package io.github.cameletl.script.source;

import org.jspecify.annotations.NullMarked;
