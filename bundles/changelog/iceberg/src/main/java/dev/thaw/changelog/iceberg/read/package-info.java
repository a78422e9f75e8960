/**
 * The read step: from file tasks to positions, and from those to packed rows. Delete readers do all
 * the decoding.
 */
@NullMarked
package dev.thaw.changelog.iceberg.read;

import org.jspecify.annotations.NullMarked;
