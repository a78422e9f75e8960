/** The commands that show a table's changes, its commits and its deleted rows. */
@NullMarked
package dev.thaw.shell.changelog;

import org.jspecify.annotations.NullMarked;
