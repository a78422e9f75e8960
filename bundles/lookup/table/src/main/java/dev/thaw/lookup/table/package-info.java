/**
 * Retries for a Flink lookup function that reads with a client of its own. {@link
 * dev.thaw.lookup.table.AsyncLookupRetries} is the plain call, and {@link
 * dev.thaw.lookup.table.LookupRetries} the same as a service.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.lookup.table;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
