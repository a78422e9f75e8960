/** The sink named {@code file}. */
@NullMarked
package dev.thaw.sink.file;

import org.jspecify.annotations.NullMarked;
