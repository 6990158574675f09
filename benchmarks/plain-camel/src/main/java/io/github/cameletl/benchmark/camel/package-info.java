/** The copy workload as a route of stock Camel components. */
@NullMarked
package io.github.cameletl.benchmark.camel;

import org.jspecify.annotations.NullMarked;
