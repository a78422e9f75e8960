/** Finds tables in folders and catalogs, keeps up with their commits, and reads their files. */
@NullMarked
package dev.thaw.changelog.tables;

import org.jspecify.annotations.NullMarked;
