/** {@code thaw demo}. It has a bundle of its own, since it needs most of the others. */
@NullMarked
package dev.thaw.shell.demo;

import org.jspecify.annotations.NullMarked;
