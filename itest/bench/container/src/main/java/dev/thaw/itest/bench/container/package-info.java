/** What a container costs a changelog once the JVM is warm. */
@NullMarked
package dev.thaw.itest.bench.container;

import org.jspecify.annotations.NullMarked;
