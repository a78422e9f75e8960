/** The {@code lookup} command. */
@NullMarked
package dev.thaw.shell.lookup;

import org.jspecify.annotations.NullMarked;
