package dev.thaw.changelog.iceberg;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Op;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.SnapshotRef;

/** A changelog's settings. */
public record Options(
    Settings settings,
    Optional<String> from,
    Optional<String> to,
    Start start,
    String branch,
    boolean net,
    boolean follow,
    Duration poll,
    List<String> columns,
    List<String> key,
    Optional<String> where,
    Set<Op> ops,
    Optional<String> pin) {

  /** Where to begin without {@code from}. */
  public enum Start {
    EARLIEST,
    CURRENT,
    LATEST
  }

  public static final List<Setting> SETTINGS =
      List.of(
          Setting.of("from", "Start after this snapshot id, tag or time."),
          Setting.of("to", "End with this snapshot id, tag or time, and read in its schema."),
          Setting.of("start", "Without from: earliest, current (the default) or latest."),
          Setting.shaping("branch", "The branch to read; main by default."),
          Setting.of("net", "Whether to give only what differs between the range's ends."),
          Setting.of("follow", "Wait for new commits; false by default."),
          Setting.of("poll", "How often a follower looks for commits; 250ms by default."),
          Setting.shaping("columns", "The columns to read and compare; all by default."),
          Setting.shaping(
              "key", "The columns that pair updates; the identifier fields by default."),
          Setting.shaping("where", "A SQL condition: the changelog of the rows that meet it."),
          Setting.shaping("op", "The changes to keep, of insert, update and delete."),
          Setting.of("pin", "Whether to tag the stored position, so that it cannot expire."),
          Setting.of("pin.name", "The name of that tag; thaw-pin by default."));

  public static Options of(Settings settings) {
    Options options =
        new Options(
            settings,
            settings.text("from"),
            settings.text("to"),
            settings.choice("start", Start.CURRENT),
            settings.text("branch").orElse(SnapshotRef.MAIN_BRANCH),
            settings.flag("net", false),
            settings.flag("follow", false),
            settings.duration("poll", Duration.ofMillis(250)),
            settings.list("columns"),
            settings.list("key"),
            settings.text("where"),
            settings
                .parse("op", "insert, update, delete or several of them", Options::ops)
                .orElse(EnumSet.allOf(Op.class)),
            settings.flag("pin", false)
                ? Optional.of(settings.text("pin.name").orElse("thaw-pin"))
                : Optional.empty());
    if (options.follow && options.to.isPresent()) {
      throw new ThawException(
          "Cannot both %s a table and end at a snapshot: leave out %s."
              .formatted(settings.label("follow"), settings.label("to")));
    }
    return options;
  }

  private static Set<Op> ops(String text) {
    Set<Op> ops = EnumSet.noneOf(Op.class);
    for (String name : text.toLowerCase(Locale.ROOT).split(",", -1)) {
      switch (name.strip()) {
        case "insert" -> ops.add(Op.INSERT);
        case "delete" -> ops.add(Op.DELETE);
        case "update" -> ops.addAll(List.of(Op.UPDATE_BEFORE, Op.UPDATE_AFTER));
        default -> throw new IllegalArgumentException(name);
      }
    }
    return ops;
  }
}
