package dev.thaw.runtime.flink.engine;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.Lookups;
import dev.thaw.runtime.flink.bridge.Join;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** What a join asks of a store: which of its columns are the key, and which are read. */
final class StoreQuery {
  private static final String STORE = "store";

  private final Lookups lookups;
  private final Join join;
  private final String store;
  private final List<String> key;
  private final List<String> read;
  private final Settings settings;

  StoreQuery(Lookups lookups, Join join) {
    this.lookups = lookups;
    this.join = join;
    Settings given = Settings.of(join.options(), Path.of(join.directory()));
    store = given.required(STORE);
    List<Setting> known = new ArrayList<>(lookups.settings(store));
    known.removeIf(setting -> setting.name().equals("columns"));
    known.add(Setting.of(STORE, "The kind of store."));
    given.allowOnly(known);

    // A store that joins the parts of a key would take any values for one, and find nothing.
    boolean opaque = known.stream().anyMatch(setting -> setting.name().equals("separator"));
    key = key(given.list("key"), opaque);
    read = join.row().getFieldNames().stream().filter(name -> !key.contains(name)).toList();
    settings =
        given
            .without(List.of(STORE))
            .with("key", String.join(",", key))
            .with("columns", String.join(",", read));
  }

  /** The declared key if the join has all of it, and else the join's own columns. */
  private List<String> key(List<String> option, boolean opaque) {
    for (String name : join.on()) {
      if (join.row().getTypeAt(join.row().getFieldIndex(name)).is(LogicalTypeFamily.CONSTRUCTED)) {
        throw new ThawException("Cannot look rows up by " + name + ": it is of a nested type.");
      }
    }
    List<String> declared = option.isEmpty() ? join.primaryKey() : option;
    if (!declared.isEmpty() && join.on().containsAll(declared)) {
      return declared;
    }
    if (declared.isEmpty() && opaque) {
      throw new ThawException(
          "A " + store + " table needs a PRIMARY KEY, which names the parts of its key in order.");
    }
    if (opaque || !option.isEmpty()) {
      throw new ThawException(
          "The join must give the whole key, %s, and gives %s."
              .formatted(String.join(", ", declared), String.join(", ", join.on())));
    }
    return join.on();
  }

  Join join() {
    return join;
  }

  List<String> key() {
    return key;
  }

  /** The columns that come from the store. The others are the key's. */
  List<String> read() {
    return read;
  }

  Lookup open() {
    return lookups.open(store, settings);
  }
}
