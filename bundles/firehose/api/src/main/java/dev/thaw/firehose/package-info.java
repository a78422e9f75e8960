/**
 * Streams of rows. A {@link dev.thaw.firehose.FirehoseFactory} opens a {@link
 * dev.thaw.firehose.Firehose} at a position; rows come one by one or in batches, and each batch
 * ends at a position from which the stream can be opened again.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.firehose;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
