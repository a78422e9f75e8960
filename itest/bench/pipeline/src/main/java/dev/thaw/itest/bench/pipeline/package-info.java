/** What a pipeline costs beside a plain export, and what a swap costs a pipeline. */
@NullMarked
package dev.thaw.itest.bench.pipeline;

import org.jspecify.annotations.NullMarked;
