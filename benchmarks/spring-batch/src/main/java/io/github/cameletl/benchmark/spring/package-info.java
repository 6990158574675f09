/** The workloads as Spring Batch steps, wired by hand so that no application context has to start. */
@NullMarked
package io.github.cameletl.benchmark.spring;

import org.jspecify.annotations.NullMarked;
