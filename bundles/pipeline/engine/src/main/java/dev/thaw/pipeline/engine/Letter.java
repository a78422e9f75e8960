package dev.thaw.pipeline.engine;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Place;

/**
 * A bad record.
 *
 * @param part the key of the part that refused it: "source", "sink", or a step's
 */
record Letter(String part, Place place, String raw, String cause) {
  /** A bad record with nowhere to go. It is the data's fault, never a provider's. */
  static final class Undeliverable extends ThawException {
    private static final long serialVersionUID = 1L;

    Undeliverable(Letter letter) {
      super(
          "Bad record at %s (%s): %s. To set such records aside, set dead-letters = FILE."
              .formatted(letter.place(), letter.part(), letter.cause().replaceFirst("\\.$", "")));
    }
  }
}
