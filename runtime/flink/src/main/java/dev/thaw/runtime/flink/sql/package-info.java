/** The table connectors {@code thaw-iceberg} and {@code thaw-lookup}. */
@NullMarked
package dev.thaw.runtime.flink.sql;

import org.jspecify.annotations.NullMarked;
