package dev.thaw.firehose.files;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.files.Mark.Progress;
import dev.thaw.firehose.files.Text.Next;
import dev.thaw.firehose.records.BatchBuilder;
import dev.thaw.firehose.records.JsonRows;
import dev.thaw.firehose.records.RecordException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file or pipe that is being read, a window at a time. */
final class OpenFile implements Closeable {
  private final FileOptions options;
  private final JsonRows json;
  private final TextWindow window;
  private FileFormat format;
  private @Nullable RecordParser parser;
  private boolean hasRecordsHeld;
  private boolean hasUnfinishedRecord;

  /** Takes over a window, and reads it as {@code named} unless a setting or a mark says more. */
  OpenFile(FileOptions options, JsonRows json, TextWindow window, FileFormat named) {
    this.options = options;
    this.json = json;
    this.window = window;
    this.format = options.format() == FileFormat.AUTO ? named : options.format();
  }

  /** Opens a file at a place, where it must have what it had before. */
  static OpenFile at(Progress from, Path path, FileOptions options, JsonRows json)
      throws IOException {
    FileFormat named = from.format() == FileFormat.AUTO ? FileNames.format(path) : from.format();
    OpenFile file =
        new OpenFile(options, json, TextWindow.open(RawInput.file(path), options, from), named);
    try {
      if (!from.state().isEmpty()) {
        file.restore(from.state(), path);
      }
      return file;
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /**
   * Adds the records of the next window to a batch. A failure is thrown after those before it.
   *
   * @param mayGrow whether a last line with no end may be half of one
   * @return false once the file has no more for now
   */
  boolean read(BatchBuilder batch, String name, boolean mayGrow) throws IOException {
    if (!hasRecordsHeld) {
      window.fill();
    }
    Text text = window.text(name, mayGrow);
    Run run = new Run(text);
    RecordParser known = parser(text);
    int used = known == null ? 0 : known.parse(text, run);
    window.consume(text, used);
    batch.add(run.entries(), run, text.length);
    run.throwFailure();
    hasRecordsHeld = run.isFull();
    hasUnfinishedRecord = !text.isLast() && !text.isBlank(used, text.length);
    if (!hasRecordsHeld) {
      requireReadable(text, used);
    }
    return hasRecordsHeld || text.next == Next.MORE;
  }

  /** Gives up on a last record that will never be finished, and makes it a bad one. */
  void abandon(BatchBuilder batch, String name) {
    Text text = window.text(name, true);
    Run run = new Run(text);
    boolean isHeaderAlone =
        text.start(1) == text.length && text.lines() == 1 && progress().line() == 1;
    if (!text.isBlank(0, text.length) && !isHeaderAlone) {
      run.bad("The file was removed or cut before this record ended.", 0, text.length);
    }
    batch.add(run.entries(), run, text.length);
  }

  Progress progress() {
    return window.progress(format, parser == null ? "" : parser.state());
  }

  boolean hasUnfinishedRecord() {
    return hasUnfinishedRecord;
  }

  boolean isCompressed() {
    return !window.content().compression().isEmpty();
  }

  byte[] firstBytes() {
    return window.firstBytes();
  }

  boolean isIntact() throws IOException {
    return window.isIntact();
  }

  Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    if (format != FileFormat.AUTO) {
      facts.put("format", format.label());
    }
    if (isCompressed()) {
      facts.put("compression", window.content().compression());
    }
    facts.put("encoding", window.content().charset().name());
    if (parser != null) {
      parser.describe(facts);
    }
    return facts;
  }

  @Override
  public void close() throws IOException {
    window.close();
  }

  private @Nullable RecordParser parser(Text text) {
    if (format == FileFormat.AUTO && !text.isBlank(0, text.length)) {
      FileFormat seen = FileFormat.of(text.view());
      boolean mayBeHalfALine = text.lines() == 0 && text.next != Next.FAILURE && !window.isFull();
      format = mayBeHalfALine && seen != FileFormat.JSONL ? FileFormat.AUTO : seen;
    }
    if (parser == null && format != FileFormat.AUTO) {
      parser = newParser("");
    }
    return parser;
  }

  private RecordParser newParser(String state) {
    return switch (format) {
      case JSON -> new JsonDocumentParser(json, state);
      case JSONL -> new JsonLinesParser(json);
      case CSV, TSV, AUTO -> new CsvParser(options, format, state);
    };
  }

  private void restore(String state, Path path) throws IOException {
    RecordParser restored = newParser(state);
    parser = restored;
    try (TextWindow start = TextWindow.open(RawInput.file(path), options, Progress.START)) {
      for (Next next = Next.MORE; restored.needsStart(); ) {
        if (next != Next.MORE || start.isFull()) {
          throw new ChangedException();
        }
        start.fill();
        Text text = start.text(path.toString(), false);
        Run run = new Run(text);
        var _ = restored.parse(text, run);
        run.throwFailure();
        next = text.next;
      }
    }
  }

  private void requireReadable(Text text, int used) throws IOException {
    IOException failure = window.failure();
    if (failure instanceof CharacterCodingException) {
      throw new ThawException(
          "%s: The text is not valid %s. Set %s to the file's encoding, such as windows-1252."
              .formatted(
                  text.place(text.length),
                  window.content().charset(),
                  options.label(FileOptions.ENCODING)));
    } else if (failure != null) {
      throw failure;
    }
    try {
      options.limits().checkSize(window.isFull() ? window.heldBytes() : 0);
    } catch (RecordException e) {
      boolean quoted = parser instanceof CsvParser && text.lines() > text.lineAt(used);
      throw new ThawException(
          text.place(used) + ": " + e.reason() + (quoted ? " Is a quote never closed?" : ""));
    }
  }
}
