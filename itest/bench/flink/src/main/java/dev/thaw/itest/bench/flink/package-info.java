/**
 * The Flink connector beside {@code thaw changes}, Iceberg's Flink source and Flink's JDBC lookup.
 */
@NullMarked
package dev.thaw.itest.bench.flink;

import org.jspecify.annotations.NullMarked;
