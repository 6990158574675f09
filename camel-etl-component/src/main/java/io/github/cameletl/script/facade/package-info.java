/** The Starfish helper over a run. Each topic is an interface of default methods, and the facade joins them. */
@NullMarked
package io.github.cameletl.script.facade;

import org.jspecify.annotations.NullMarked;
