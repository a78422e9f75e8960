/**
 * {@code thaw verify}: a second opinion on the changelog. It scans whole snapshots with Iceberg's
 * own planner, file readers and delete filter, and shares no code with what it checks.
 */
@NullMarked
package dev.thaw.shell.verify;

import org.jspecify.annotations.NullMarked;
