/** The classifier for Cosmos DB, for lookups that bring their own client. There is no store. */
@NullMarked
package dev.thaw.lookup.cosmos;

import org.jspecify.annotations.NullMarked;
