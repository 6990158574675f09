/** Camel endpoints as destinations and as origins. */
@NullMarked
package io.github.cameletl.endpoint;

import org.jspecify.annotations.NullMarked;
