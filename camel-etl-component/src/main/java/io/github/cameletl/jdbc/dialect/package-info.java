/** What differs between databases. */
@NullMarked
package io.github.cameletl.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
