/**
 * What the Spanner, Bigtable and Firestore stores share. They call their services' gRPC methods
 * directly: Google's client classes retry by themselves whatever they are told, and some probe the
 * metadata host even when given an emulator.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.lookup.google;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
