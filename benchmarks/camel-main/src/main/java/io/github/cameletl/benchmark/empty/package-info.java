/** The floor for start-up time. */
@NullMarked
package io.github.cameletl.benchmark.empty;

import org.jspecify.annotations.NullMarked;
