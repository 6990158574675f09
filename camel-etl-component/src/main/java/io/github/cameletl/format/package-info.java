/** Turns files into rows and rows into files. {@link io.github.cameletl.format.FileType} picks the way. */
@NullMarked
package io.github.cameletl.format;

import org.jspecify.annotations.NullMarked;
