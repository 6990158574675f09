/** Ready-made routes and route templates. */
@NullMarked
package io.github.cameletl.routes;

import org.jspecify.annotations.NullMarked;
