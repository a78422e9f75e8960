package dev.thaw.firehose.files;

import java.util.Map;

/** Cuts one file's text into records, and makes entries of them. */
interface RecordParser {
  /** Adds the whole records at the start of a text to a run, and returns where they end. */
  int parse(Text text, Run run);

  /** What another parser needs in order to go on from here. It has no comma or semicolon. */
  default String state() {
    return "";
  }

  /** Whether it was made from a state, and has yet to parse the start of its file again. */
  default boolean needsStart() {
    return false;
  }

  /** Says what it has found out. */
  default void describe(Map<String, String> facts) {}
}
