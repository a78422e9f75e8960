/** How long a whole process takes on a table so small that only start-up counts. */
@NullMarked
package dev.thaw.itest.bench.startup;

import org.jspecify.annotations.NullMarked;
