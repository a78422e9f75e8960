package dev.thaw.pipeline.engine;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Position;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a sink stores with its rows: where the source stands, and which stream that is. */
record Checkpoint(Map<String, String> members) {
  static final Checkpoint NONE = new Checkpoint(Map.of());
  static final String WAY_ON = "To start over from the source's current state, use run --reload.";

  private static final String FORMAT = "thaw-checkpoint";
  private static final String VERSION = "1";
  private static final String POSITION = "position";
  private static final String SNAPSHOT = "snapshot";
  private static final String UNFINISHED = "unfinished";
  private static final String PLACE = "place";
  private static final String TIME = "time";
  private static final String LETTERS = "dead-letters";
  private static final String RELOAD = "reload";
  private static final String FROM_CONTENTS = "from-contents";
  private static final String SETTING = "setting:";

  /** Reads any text. One that is no checkpoint of this format is refused by {@link #mustFit}. */
  static Checkpoint read(String text) {
    return new Checkpoint(FlatJson.read(text)).orElse(FORMAT, "");
  }

  /** The beginning of a stream. */
  static Checkpoint first(Identity identity, Optional<String> reload, boolean fromContents) {
    Map<String, String> members = new TreeMap<>(Map.of(FORMAT, VERSION));
    identity.digests().forEach((key, digest) -> members.put(SETTING + key, digest));
    return new Checkpoint(members)
        .with(RELOAD, reload.orElse(null))
        .with(FROM_CONTENTS, fromContents ? "true" : null);
  }

  boolean exists() {
    return !members.isEmpty();
  }

  /** Refuses to resume a stream other than the one that was stored. */
  void mustFit(Identity identity) {
    String format = members.getOrDefault(FORMAT, "");
    if (!format.equals(VERSION)) {
      throw new ThawException(
          format.isEmpty()
              ? "The sink's checkpoint is damaged. " + WAY_ON
              : "The sink's checkpoint has format %s, and this Thaw reads format %s. %s"
                  .formatted(format, VERSION, WAY_ON));
    }
    Map<String, String> digests = new TreeMap<>();
    members.forEach((key, value) -> {
      if (key.startsWith(SETTING)) {
        digests.put(key.substring(SETTING.length()), value);
      }
    });
    List<String> changed = identity.differences(new Identity(digests));
    if (!changed.isEmpty()) {
      throw new ThawException(
          "The sink's checkpoint was made with another %s, so its rows would not match. %s"
              .formatted(String.join(", ", changed), WAY_ON));
    }
  }

  /**
   * This stream at the end of a batch.
   *
   * @param place the last record, in a source that has no commits
   */
  Checkpoint after(Batch batch, @Nullable String place) {
    Commit commit = batch.commit();
    String unfinished = commit != null && commit.firstLoad() ? "first load" : "commit";
    return with(POSITION, batch.end().text())
        .with(FROM_CONTENTS, null)
        .with(SNAPSHOT, commit == null ? null : commit.id())
        .with(UNFINISHED, batch.endsCommit() ? null : unfinished)
        .with(PLACE, place == null ? members.get(PLACE) : place);
  }

  /** Stamped for a commit that has the dead letters of a token, or no new ones. */
  Checkpoint sealed(Optional<String> letters) {
    return with(TIME, Instant.now().toString())
        .with(LETTERS, letters.or(this::letters).orElse(null));
  }

  @Nullable Position position() {
    return get(POSITION).map(Position::new).orElse(null);
  }

  Optional<String> snapshot() {
    return get(SNAPSHOT);
  }

  boolean endsCommit() {
    return !members.containsKey(UNFINISHED);
  }

  Optional<String> letters() {
    return get(LETTERS);
  }

  /** Whether this is the beginning of a reload, which takes the source as it is now. */
  boolean isFromContents() {
    return members.containsKey(FROM_CONTENTS);
  }

  /** A command adds a word to the token in a file, which that reload then answers as well. */
  boolean hasReloaded(String token) {
    return (get(RELOAD).orElse("") + " ").startsWith(token + " ");
  }

  Optional<Instant> time() {
    return get(TIME).map(Instant::parse);
  }

  /** The position as a person would name it. */
  Optional<String> label() {
    return snapshot()
        .map(id ->
            get(UNFINISHED).map(what -> "in the " + what + " of ").orElse("") + "snapshot " + id)
        .or(() -> get(PLACE));
  }

  String text() {
    return FlatJson.write(members);
  }

  private Optional<String> get(String key) {
    return Optional.ofNullable(members.get(key));
  }

  private Checkpoint orElse(String key, String value) {
    return members.containsKey(key) ? this : with(key, value);
  }

  private Checkpoint with(String key, @Nullable String value) {
    Map<String, String> changed = new TreeMap<>(members);
    changed.compute(key, (_, _) -> value);
    return new Checkpoint(changed);
  }
}
