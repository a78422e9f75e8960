/** The plan step: from snapshots to the data files whose rows may change, with their deletes. */
@NullMarked
package dev.thaw.changelog.iceberg.plan;

import org.jspecify.annotations.NullMarked;
