package dev.thaw.firehose;

/** A record's raw text, with the row that it gave or the reason why it gave none. */
public record RowWithRaw(Entry entry, String raw) {}
