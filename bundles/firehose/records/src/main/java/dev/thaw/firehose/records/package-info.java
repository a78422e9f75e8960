/**
 * What sources of text share. {@link dev.thaw.firehose.records.JsonRows} makes rows of JSON
 * objects, {@link dev.thaw.firehose.records.ColumnTypes} reads cells as people spell them, and
 * {@link dev.thaw.firehose.records.BatchBuilder} gathers the results.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.firehose.records;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
