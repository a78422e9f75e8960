/**
 * The exact changelog of an Iceberg table. {@link dev.thaw.changelog.Tables} finds a table, and
 * {@link dev.thaw.changelog.Changelogs} streams the rows by which each snapshot differs from the
 * one before.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.changelog;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
