/**
 * The commands that show providers and replace their bundles. They stand apart from the pipeline's
 * commands, so that a swap of the pipeline's API does not stop the code that might roll it back.
 */
@NullMarked
package dev.thaw.shell.swap;

import org.jspecify.annotations.NullMarked;
