/**
 * What {@code importNamespace} gives. The types that scripts see are JavaScript, in this package's resources; the
 * classes here do their work, and take and return only values and opaque handles.
 */
@NullMarked
package io.github.cameletl.script.dotnet;

import org.jspecify.annotations.NullMarked;
