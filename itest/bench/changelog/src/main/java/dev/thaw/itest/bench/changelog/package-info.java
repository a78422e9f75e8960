/** The changelog's benchmark. {@link dev.thaw.itest.bench.changelog.Bench} is its command. */
@NullMarked
package dev.thaw.itest.bench.changelog;

import org.jspecify.annotations.NullMarked;
