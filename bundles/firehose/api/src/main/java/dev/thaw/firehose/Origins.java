package dev.thaw.firehose;

import org.osgi.annotation.versioning.ConsumerType;

/** Where the entries of a batch came from, worked out on demand from plain memory. */
@ConsumerType
public interface Origins {
  /** The text of an entry before it was parsed. */
  String raw(int index);

  Place place(int index);
}
