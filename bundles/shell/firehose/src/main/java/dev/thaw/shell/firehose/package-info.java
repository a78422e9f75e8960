/** The command {@code sample}, which shows what any source really holds. */
@NullMarked
package dev.thaw.shell.firehose;

import org.jspecify.annotations.NullMarked;
