/** What scripts do with names, dates, addresses and markup. Every method is pure and safe to call from any thread. */
@NullMarked
package io.github.cameletl.script.text;

import org.jspecify.annotations.NullMarked;
