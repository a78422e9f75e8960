/**
 * What Flink's side of the connector asks of the engine. Only the JDK's and Flink's types cross.
 */
@NullMarked
package dev.thaw.runtime.flink.bridge;

import org.jspecify.annotations.NullMarked;
