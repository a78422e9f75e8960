/** The step named {@code lookup}. */
@NullMarked
package dev.thaw.pipeline.lookup;

import org.jspecify.annotations.NullMarked;
