/** Running one stream's jobs on the shared pool. */
@NullMarked
package dev.thaw.changelog.iceberg.work;

import org.jspecify.annotations.NullMarked;
