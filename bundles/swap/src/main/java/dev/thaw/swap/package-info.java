/**
 * Hot swap. A user of a service leases the best provider for one unit of work. A provider that
 * leaves gets no new leases and is unbound once the old ones are back, so it needs no drain code.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.swap;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
