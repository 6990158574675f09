/** Times whole processes on generated data, and checks what each of them wrote. */
@NullMarked
package io.github.cameletl.benchmark;

import org.jspecify.annotations.NullMarked;
