/**
 * Reads by key that ride out a store's transient failures. A user opens a {@link
 * dev.thaw.lookup.Lookup} from the {@link dev.thaw.lookup.Lookups} service. Behind it are three
 * services, each of which may be swapped at any time: a {@link dev.thaw.lookup.StoreFactory}, which
 * reads; a {@link dev.thaw.lookup.RetryClassifier}, which says whether a failure will pass; and the
 * {@link dev.thaw.lookup.Retries}, which decide when to read again.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.lookup;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
