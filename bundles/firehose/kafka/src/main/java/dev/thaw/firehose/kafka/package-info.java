/**
 * The source {@code kafka}. It assigns itself every partition, joins no group and commits nothing:
 * its offsets are in the position that its consumer keeps.
 */
@NullMarked
package dev.thaw.firehose.kafka;

import org.jspecify.annotations.NullMarked;
