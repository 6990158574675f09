/** Owns connections and transactions, and reads and writes tables. */
@NullMarked
package io.github.cameletl.jdbc;

import org.jspecify.annotations.NullMarked;
