package dev.thaw.pipeline.lookup;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.Lookups;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Step;
import dev.thaw.pipeline.StepFactory;
import dev.thaw.swap.Provided;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Steps that add a store's row to each row, as one nested field. */
@Component
@Provided(name = "lookup")
public final class LookupSteps implements StepFactory {
  private static final List<Setting> OWN =
      List.of(
          Setting.of("store", "The kind of store; lookup.ALIAS = STORE sets it."),
          Setting.shaping("on", "The store's key, as KEY=COLUMN for each part, with commas."),
          Setting.shaping("miss", "What a row with no match gets: null (default), drop or fail."));

  private final Lookups lookups;

  /** With the stores on an ordinary class path. */
  public LookupSteps() {
    this(Lookups.load());
  }

  @Activate
  public LookupSteps(@Reference Lookups lookups) {
    this.lookups = lookups;
  }

  /**
   * A store's own settings may all change between runs, as when it moves to another host. Rows that
   * were stored keep what was looked up for them, as they do when the store's rows change.
   */
  @Override
  public List<Setting> settings(Settings given) throws OutageException {
    String store = given.required("store");
    try {
      Stream<Setting> stores =
          lookups.settings(store).stream()
              .filter(setting -> !setting.name().equals("key"))
              .map(setting -> Setting.of(setting.name(), setting.description()));
      return Stream.concat(OWN.stream(), stores).toList();
    } catch (ThawException absent) {
      throw new OutageException(ThawException.reason(absent), null);
    }
  }

  @Override
  public Step open(String alias, Settings settings) throws OutageException, InterruptedException {
    Join join = Join.of(settings);
    LookupStep.Miss miss = settings.choice("miss", LookupStep.Miss.NULL);
    Settings stores =
        settings
            .without(OWN.stream().map(Setting::name).toList())
            .with("key", String.join(",", join.keys()))
            .with("deadline", settings.text("deadline").orElse("0"));
    Lookup lookup = lookups.open(settings.required("store"), stores);
    try {
      return new LookupStep(alias, lookup, layout(alias, lookup).row(), join, miss);
    } catch (OutageException | InterruptedException | RuntimeException | LinkageError e) {
      lookup.close();
      throw e;
    }
  }

  /** Waits for a store that is slow, but leaves one that is away to the engine, which says so. */
  private static Layout layout(String alias, Lookup lookup)
      throws OutageException, InterruptedException {
    CompletableFuture<Layout> layout = lookup.layout();
    while (true) {
      try {
        return layout.get(1, TimeUnit.SECONDS);
      } catch (ExecutionException e) {
        throw LookupStep.outage(alias, e);
      } catch (TimeoutException _) {
        String trouble = lookup.stats().trouble().orElse(null);
        if (trouble != null) {
          throw new OutageException("The lookup " + alias + " is held up: " + trouble, null);
        }
      }
    }
  }
}
