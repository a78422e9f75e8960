/** Drives the distribution as a user does, for tests and benchmarks. */
@NullMarked
package dev.thaw.itest.pipeline;

import org.jspecify.annotations.NullMarked;
