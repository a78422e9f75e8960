/** The launcher: starts Felix with the bundles that one command needs, runs it, and exits. */
@NullMarked
package dev.thaw.runtime.felix;

import org.jspecify.annotations.NullMarked;
