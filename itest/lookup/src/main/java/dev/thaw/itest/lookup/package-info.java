/** What the tests and the benchmark of lookups share. */
@NullMarked
package dev.thaw.itest.lookup;

import org.jspecify.annotations.NullMarked;
