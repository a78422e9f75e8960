/**
 * Iceberg tables for tests. {@link dev.thaw.itest.tables.TestTable} writes them with Iceberg's own
 * writers and knows, without reading them back, which rows each snapshot holds. Nothing here uses
 * Thaw.
 */
@NullMarked
package dev.thaw.itest.tables;

import org.jspecify.annotations.NullMarked;
