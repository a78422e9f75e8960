/** The benchmark of lookups. Its {@code run} script builds and starts it. */
@NullMarked
package dev.thaw.itest.bench.lookup;

import org.jspecify.annotations.NullMarked;
