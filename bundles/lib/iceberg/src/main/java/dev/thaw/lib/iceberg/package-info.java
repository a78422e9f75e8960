/** What Iceberg needs in order to run as a bundle. */
@NullMarked
package dev.thaw.lib.iceberg;

import org.jspecify.annotations.NullMarked;
