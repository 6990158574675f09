/** Calls to HTTP services: sign-in, throttling and paging. */
@NullMarked
package io.github.cameletl.http;

import org.jspecify.annotations.NullMarked;
