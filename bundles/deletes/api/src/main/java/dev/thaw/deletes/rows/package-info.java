/**
 * Rows packed into bytes. Two rows of one schema are equal exactly if their bytes are, and no row
 * is a prefix of another, so rows are compared, hashed, sorted, spilled and sent without becoming
 * objects. The bytes are no storage format: they may change with any release.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.deletes.rows;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
