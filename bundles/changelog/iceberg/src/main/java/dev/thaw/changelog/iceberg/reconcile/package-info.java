/** The reconcile step: it cancels, pairs and orders a commit's signed rows, in bounded memory. */
@NullMarked
package dev.thaw.changelog.iceberg.reconcile;

import org.jspecify.annotations.NullMarked;
