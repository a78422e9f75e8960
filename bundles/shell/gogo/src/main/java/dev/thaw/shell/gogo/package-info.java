/** Thaw's commands as Gogo functions, and sessions that run lines of Gogo. */
@NullMarked
package dev.thaw.shell.gogo;

import org.jspecify.annotations.NullMarked;
