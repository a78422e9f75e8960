/** Lookups in DynamoDB, by a table's primary key. */
@NullMarked
package dev.thaw.lookup.dynamodb;

import org.jspecify.annotations.NullMarked;
