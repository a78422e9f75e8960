/**
 * Keeps a SQL table in step with a stream. Rows, schema changes and the checkpoint share one
 * transaction. All that differs between SQLite and PostgreSQL is behind {@link
 * dev.thaw.sink.jdbc.Database}.
 */
@NullMarked
package dev.thaw.sink.jdbc;

import org.jspecify.annotations.NullMarked;
