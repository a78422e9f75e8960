/**
 * Lookups in SQLite and PostgreSQL. A batch is one join of the table to its numbered keys, so the
 * database's own equality decides what matches, with its collations and padding.
 */
@NullMarked
package dev.thaw.lookup.jdbc;

import org.jspecify.annotations.NullMarked;
