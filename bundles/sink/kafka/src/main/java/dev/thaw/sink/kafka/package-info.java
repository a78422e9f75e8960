/**
 * Writes changes to a topic. Each of Kafka's transactions holds some records and the checkpoint
 * that follows them, so a consumer that reads committed records sees every change once.
 */
@NullMarked
package dev.thaw.sink.kafka;

import org.jspecify.annotations.NullMarked;
