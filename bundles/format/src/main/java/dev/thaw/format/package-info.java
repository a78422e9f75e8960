/**
 * Rows as text. A {@link dev.thaw.format.Format} writes whole streams; {@link dev.thaw.format.Json}
 * spells one value, the same way everywhere.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.format;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
