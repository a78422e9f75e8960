/** The firehoses beside their peers, in one process and on the same input. */
@NullMarked
package dev.thaw.itest.bench.firehose;

import org.jspecify.annotations.NullMarked;
