package dev.thaw.swap;

/** A service with the name and rank that it was bound under. */
public record Provider<T>(T service, String name, int ranking) {}
