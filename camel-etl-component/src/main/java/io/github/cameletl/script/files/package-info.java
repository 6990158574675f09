/** The one folder whose files a script may touch. */
@NullMarked
package io.github.cameletl.script.files;

import org.jspecify.annotations.NullMarked;
