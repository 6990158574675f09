/** Runs a job: windows, stage dispatch and error policies, with the ports that they need. */
@NullMarked
package io.github.cameletl.engine;

import org.jspecify.annotations.NullMarked;
