package dev.thaw.operations;

import dev.thaw.pipeline.PipelineStatus.State;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The figures of one kind of subject, pipelines or stores, in Prometheus's text format. */
final class Prometheus<T> {
  static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private final StringBuilder text = new StringBuilder();
  private final String kind;
  private final Map<String, T> subjects;

  private Prometheus(String kind, Map<String, T> subjects) {
    this.kind = kind;
    this.subjects = subjects;
  }

  static String of(ThawMXBean figures) {
    return pipelines(figures.getPipelines()) + stores(figures.getStores());
  }

  private static String pipelines(Map<String, PipelineFigures> pipelines) {
    return new Prometheus<>("pipeline", pipelines)
        .info("state", "What it is doing.", p -> name(p.state()))
        .info(
            "last_error", "Its latest failure, even if it got over it.", PipelineFigures::lastError)
        .gauge(
            "lag_seconds", "Age of the oldest change not yet stored.", PipelineFigures::lagSeconds)
        .counter("rows_read", "Records taken from the source.", PipelineFigures::rowsRead)
        .counter("rows_written", "Rows that the sink committed.", PipelineFigures::rowsWritten)
        .counter("rows_dropped", "Rows that steps left out.", PipelineFigures::rowsDropped)
        .counter("dead_letters", "Records that were set aside.", PipelineFigures::deadLetters)
        .counter("checkpoints", "Checkpoints that were stored.", PipelineFigures::checkpoints)
        .counter("retries", "Times that a part was tried again.", PipelineFigures::retries)
        .counter("swaps", "Changes of provider or configuration.", PipelineFigures::swaps)
        .toString();
  }

  private static String stores(Map<String, StoreFigures> stores) {
    return new Prometheus<>("store", stores)
        .info("trouble", "What its lookups are waiting for.", StoreFigures::trouble)
        .gauge("p50_seconds", "Median time to an answer.", StoreFigures::p50Seconds)
        .gauge("p99_seconds", "99th percentile of the time to an answer.", StoreFigures::p99Seconds)
        .counter("lookups", "Lookups that were answered.", StoreFigures::lookups)
        .counter("misses", "Lookups that found no row.", StoreFigures::misses)
        .counter("cached", "Lookups that the cache answered.", StoreFigures::cached)
        .counter("give_ups", "Lookups that failed.", StoreFigures::giveUps)
        .counter("reads", "Requests that were sent to the store.", StoreFigures::reads)
        .counter("retries", "Attempts that followed a failed one.", StoreFigures::retries)
        .toString();
  }

  static String name(State state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private Prometheus<T> counter(String name, String help, Function<T, Number> value) {
    return numbers(describe(name + "_total", "counter", help), value);
  }

  private Prometheus<T> gauge(String name, String help, Function<T, Number> value) {
    return numbers(describe(name, "gauge", help), value);
  }

  private Prometheus<T> numbers(String metric, Function<T, Number> value) {
    subjects.forEach((name, subject) -> sample(metric, label(kind, name), value.apply(subject)));
    return this;
  }

  /** Text, as a label of a gauge that is 1. There is no sample for empty text. */
  private Prometheus<T> info(String label, String help, Function<T, String> value) {
    String metric = describe(label, "gauge", help);
    subjects.forEach((name, subject) -> {
      if (!value.apply(subject).isEmpty()) {
        sample(metric, label(kind, name) + "," + label(label, value.apply(subject)), 1);
      }
    });
    return this;
  }

  private String describe(String name, String type, String help) {
    String metric = "thaw_" + kind + "_" + name;
    text.append("# HELP " + metric + " " + help + "\n# TYPE " + metric + " " + type + "\n");
    return metric;
  }

  private void sample(String metric, String labels, Number value) {
    text.append(metric + "{" + labels + "} " + value + "\n");
  }

  private static String label(String name, String value) {
    String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    return name + "=\"" + escaped + "\"";
  }
}
