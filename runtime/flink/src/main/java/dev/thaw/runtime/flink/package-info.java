/** Thaw in Flink. A DataStream program starts at {@link dev.thaw.runtime.flink.ThawSource}. */
@NullMarked
package dev.thaw.runtime.flink;

import org.jspecify.annotations.NullMarked;
