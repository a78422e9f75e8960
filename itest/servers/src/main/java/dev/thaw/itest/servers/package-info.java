/** Servers that a test starts on loopback. A test whose server is not installed is skipped. */
@NullMarked
package dev.thaw.itest.servers;

import org.jspecify.annotations.NullMarked;
