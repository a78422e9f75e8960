package dev.thaw.pipeline.engine;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Place;
import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.RejectedException.Culprit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The records that a sink rejected too late to skip, which are taken out when they come again. */
final class Culprits {
  private final Map<Culprit, String> reasons = new HashMap<>();
  private final Set<Place> places = new HashSet<>();

  /** Remembers a late rejection, and says whether its record is a new one. */
  boolean add(RejectedException rejection) {
    Culprit culprit = rejection.lateCulprit().orElse(null);
    if (culprit == null) {
      return false;
    }
    places.add(culprit.place());
    return reasons.put(culprit, String.valueOf(rejection.getMessage())) == null;
  }

  Parcel removeFrom(Parcel parcel) {
    if (reasons.isEmpty()) {
      return parcel;
    }
    Batch batch = parcel.batch();
    return parcel.sift(
        "sink",
        batch.schema(),
        i -> {
          String reason =
              places.contains(batch.origins().place(i)) ? reasons.get(Culprit.of(batch, i)) : null;
          return reason == null
              ? Parcel.asItIs(batch.entries().get(i))
              : new Outcome.Reject(reason);
        });
  }
}
