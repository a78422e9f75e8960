/** The shell command, which feeds a session from a keyboard or a script. */
@NullMarked
package dev.thaw.shell.gogo.terminal;

import org.jspecify.annotations.NullMarked;
