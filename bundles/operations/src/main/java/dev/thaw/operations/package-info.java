/** Shows monitoring systems how pipelines and stores are doing. Nothing here can change them. */
@NullMarked
package dev.thaw.operations;

import org.jspecify.annotations.NullMarked;
