/** Lookups in Spanner, by a table's primary key or by a secondary index, in either SQL dialect. */
@NullMarked
package dev.thaw.lookup.spanner;

import org.jspecify.annotations.NullMarked;
