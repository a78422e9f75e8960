/** The commands that run pipelines and look at them. */
@NullMarked
package dev.thaw.shell.pipeline;

import org.jspecify.annotations.NullMarked;
