package dev.thaw.shell.pipeline;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.PipelineStatus.Counts;
import dev.thaw.pipeline.PipelineStatus.State;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Failures;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** How the commands speak of a pipeline. */
final class Reports {
  static final String NONE_HERE =
      "There are no pipelines in this process. To reach a server's, use thaw shell --attach.";

  private Reports() {}

  static Pipeline find(Pipelines pipelines, String name) {
    List<String> names = pipelines.all().stream().map(Pipeline::name).toList();
    return pipelines
        .find(name)
        .orElseThrow(() ->
            new ThawException(
                names.isEmpty()
                    ? NONE_HERE
                    : "There is no pipeline " + name + ". " + Names.suggest(name, names)));
  }

  /** Sums up a pipeline that is over and returns the exit code, or throws why it failed. */
  static int conclude(PipelineStatus status, Console console) {
    if (status.state() == State.FAILED) {
      throw new ThawException(status.reason());
    }
    if (!status.state().isOver()) {
      throw new ThawException("The pipeline " + status.name() + " is still " + line(status));
    }
    Failures.say(console.err(), status.name(), line(status));
    return CommandRunner.SUCCESS;
  }

  static String line(PipelineStatus status) {
    Counts counts = status.counts();
    return state(status)
        + status.position().map(at -> (at.startsWith("in ") ? " " : " at ") + at).orElse("")
        + "; "
        + count(counts.written(), "row")
        + " written"
        + (counts.dropped() == 0
            ? ""
            : String.format(Locale.ROOT, ", %,d dropped", counts.dropped()))
        + (counts.deadLetters() == 0 ? "" : ", " + count(counts.deadLetters(), "dead letter"))
        + ".";
  }

  static String state(PipelineStatus status) {
    return status.state().name().toLowerCase(Locale.ROOT);
  }

  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  static String brief(Duration time) {
    if (time.toSeconds() < 60) {
      return String.format(Locale.ROOT, "%.1fs", Math.max(0, time.toMillis()) / 1000.0);
    }
    if (time.toHours() < 2) {
      return time.toMinutes() + "m";
    }
    return time.toDays() < 2 ? time.toHours() + "h" : time.toDays() + "d";
  }
}
