/**
 * The changelog as a topology: an enumerator plans, readers read, and an operator behind a shuffle
 * reconciles. A checkpoint holds positions and no rows, since a table can be read again.
 */
@NullMarked
package dev.thaw.runtime.flink.source;

import org.jspecify.annotations.NullMarked;
