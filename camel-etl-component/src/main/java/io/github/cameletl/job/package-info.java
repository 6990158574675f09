/** The immutable job model, with its builder and its YAML loader. */
@NullMarked
package io.github.cameletl.job;

import org.jspecify.annotations.NullMarked;
