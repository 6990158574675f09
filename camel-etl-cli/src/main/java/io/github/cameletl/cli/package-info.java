/** The {@code etl} command line. */
@NullMarked
package io.github.cameletl.cli;

import org.jspecify.annotations.NullMarked;
