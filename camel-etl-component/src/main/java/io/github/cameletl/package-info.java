/** The {@code etl:} component: it turns jobs into routes, and wires each run to its origin and destinations. */
@NullMarked
package io.github.cameletl;

import org.jspecify.annotations.NullMarked;
