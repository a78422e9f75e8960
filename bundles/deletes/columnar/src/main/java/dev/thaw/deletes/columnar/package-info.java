/**
 * The fast delete reader for Parquet. It walks pages itself, to fetch and decompress only those
 * with a wanted row, and leaves their encodings to the readers of Parquet and Iceberg.
 */
@NullMarked
package dev.thaw.deletes.columnar;

import org.jspecify.annotations.NullMarked;
