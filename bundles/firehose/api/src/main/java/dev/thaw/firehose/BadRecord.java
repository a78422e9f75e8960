package dev.thaw.firehose;

/** A record that could not be made a row, with its raw text and the cause in one line. */
public record BadRecord(String raw, Place place, String message) implements Entry {}
