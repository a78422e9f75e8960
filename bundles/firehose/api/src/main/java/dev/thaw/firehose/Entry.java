package dev.thaw.firehose;

/** What a record of a stream turned out to be. */
public sealed interface Entry permits Row, BadRecord {}
