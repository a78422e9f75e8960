package dev.thaw.pipeline;

import dev.thaw.base.ThawException;

/** Another instance of the pipeline has the destination, so this one stops for good. */
public final class FencedException extends ThawException {
  private static final long serialVersionUID = 1L;

  public FencedException(String pipeline, String destination) {
    super(
        "Another instance of the pipeline %s is writing to %s, so this one is fenced off."
            .formatted(pipeline, destination));
  }
}
