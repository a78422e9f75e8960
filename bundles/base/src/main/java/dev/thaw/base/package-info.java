/** What every part of Thaw shares with the people who use it: named settings, and errors. */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.base;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
