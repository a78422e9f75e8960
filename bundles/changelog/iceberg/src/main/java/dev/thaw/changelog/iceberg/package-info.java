/**
 * The changelog: it walks a range of snapshots, runs plan, read and reconcile on them, and makes
 * the result a firehose.
 */
@NullMarked
package dev.thaw.changelog.iceberg;

import org.jspecify.annotations.NullMarked;
