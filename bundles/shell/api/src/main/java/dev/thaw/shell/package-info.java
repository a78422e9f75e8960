/**
 * Commands. Each is a {@link dev.thaw.shell.Command} service, written once with picocli, that the
 * start script runs as {@code thaw NAME} and Gogo as {@code thaw:NAME}.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.thaw.shell;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
