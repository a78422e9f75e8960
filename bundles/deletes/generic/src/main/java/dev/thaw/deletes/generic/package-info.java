/** The plain delete reader, for every format, on Iceberg's record readers. */
@NullMarked
package dev.thaw.deletes.generic;

import org.jspecify.annotations.NullMarked;
