package dev.thaw.lookup.jdbc;

import dev.thaw.firehose.Type;

/**
 * A column as the catalog describes it.
 *
 * @param declared its type in the database's own words
 * @param keyType what a key for it is converted to
 * @param primary its place in the primary key, from 1; 0 if it has none
 */
record Column(String name, String declared, Type type, Type keyType, int primary) {}
