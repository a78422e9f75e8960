/** A real Kafka broker for tests and benchmarks. */
@NullMarked
package dev.thaw.itest.kafka;

import org.jspecify.annotations.NullMarked;
