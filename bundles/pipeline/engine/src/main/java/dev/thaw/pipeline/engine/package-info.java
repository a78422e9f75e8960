/**
 * The engine. A {@code RunningPipeline} has one thread, which makes a {@code Run} of each
 * definition. A run opens the sink and reads its {@code Checkpoint}; the {@code Upstream} reads the
 * source from there and passes {@code Parcel}s through the steps, a thread for each; a {@code
 * Delivery} writes them and commits.
 */
@NullMarked
package dev.thaw.pipeline.engine;

import org.jspecify.annotations.NullMarked;
