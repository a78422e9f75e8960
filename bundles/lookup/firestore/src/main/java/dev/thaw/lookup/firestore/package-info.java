/** Lookups in Firestore. A key is a document's id, and a row is its fields. */
@NullMarked
package dev.thaw.lookup.firestore;

import org.jspecify.annotations.NullMarked;
