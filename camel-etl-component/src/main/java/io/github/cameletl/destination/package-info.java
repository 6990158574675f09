/** Destinations that are not tables. */
@NullMarked
package io.github.cameletl.destination;

import org.jspecify.annotations.NullMarked;
