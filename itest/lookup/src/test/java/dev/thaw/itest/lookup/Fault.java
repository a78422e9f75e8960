package dev.thaw.itest.lookup;

/** What can happen to a read. Each proxy says it in its store's own words. */
enum Fault {
  NONE,
  UNAVAILABLE,
  THROTTLED,
  DROPPED,
  CUT,
  SILENT,
  DENIED
}
