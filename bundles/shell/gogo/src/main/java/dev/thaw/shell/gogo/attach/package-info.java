/** A session in another process, over a Unix socket that only its owner can open. */
@NullMarked
package dev.thaw.shell.gogo.attach;

import org.jspecify.annotations.NullMarked;
