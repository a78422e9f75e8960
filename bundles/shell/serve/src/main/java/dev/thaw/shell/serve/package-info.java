/** Thaw's own Felix as a server. */
@NullMarked
package dev.thaw.shell.serve;

import org.jspecify.annotations.NullMarked;
