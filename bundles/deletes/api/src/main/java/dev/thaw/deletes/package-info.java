/**
 * The rows that delete files remove from an Iceberg data file. A {@link
 * dev.thaw.deletes.DeleteReaderFactory} gives a {@link dev.thaw.deletes.DeleteReader}, which
 * filters records that are decoded already, and also the quicker way: the deleted positions as a
 * bitmap, and the rows at just those positions.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.deletes;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
