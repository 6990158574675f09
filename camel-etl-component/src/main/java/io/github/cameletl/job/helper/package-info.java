/** The members of {@link io.github.cameletl.job.Starfish}, by topic. They are spelled as scripts spell them. */
@NullMarked
package io.github.cameletl.job.helper;

import org.jspecify.annotations.NullMarked;
