/** Sends letters through Camel Mail. */
@NullMarked
package io.github.cameletl.mail;

import org.jspecify.annotations.NullMarked;
