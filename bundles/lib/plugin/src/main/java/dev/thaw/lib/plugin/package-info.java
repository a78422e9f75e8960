/** Builds the library bundles. Entries are copied still compressed, which takes a second or two. */
@NullMarked
package dev.thaw.lib.plugin;

import org.jspecify.annotations.NullMarked;
