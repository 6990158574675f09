/** Origins other than a query: files, message bodies, reject files and spools. */
@NullMarked
package io.github.cameletl.origin;

import org.jspecify.annotations.NullMarked;
