/**
 * The source {@code files}. A {@code FileTracker} knows which files there are and how far each has
 * been read. An {@code OpenFile} passes a window of one file's text to the {@code RecordParser} of
 * its format, which takes the whole records and leaves the rest for the next window.
 */
@NullMarked
package dev.thaw.firehose.files;

import org.jspecify.annotations.NullMarked;
