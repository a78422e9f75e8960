/** Lookups in Bigtable. A row is the newest cell of each column, named FAMILY:QUALIFIER. */
@NullMarked
package dev.thaw.lookup.bigtable;

import org.jspecify.annotations.NullMarked;
