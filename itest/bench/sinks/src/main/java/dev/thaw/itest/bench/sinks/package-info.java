/** Each sink beside the code that a user would write in its place, on the same rows in memory. */
@NullMarked
package dev.thaw.itest.bench.sinks;

import org.jspecify.annotations.NullMarked;
