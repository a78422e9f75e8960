/**
 * Pipelines: a source, any number of {@link dev.thaw.pipeline.Step}s, and one {@link
 * dev.thaw.pipeline.Sink}. The sink stores a checkpoint in the same transaction as the rows. After
 * a crash, an outage or a swap, the engine opens the sink again, reads that checkpoint, and opens
 * the source there, so each change takes effect once.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.pipeline;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
