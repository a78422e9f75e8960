package dev.thaw.lookup;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A kind of store: a service chosen by its {@code service.name}. It needs a {@link RetryClassifier}
 * of the same name. Thread-safe.
 */
@ConsumerType
public interface StoreFactory {
  /** The setting that every store has for the columns to read. */
  Setting COLUMNS = Setting.shaping("columns", "The columns to read, with commas. Default: all.");

  /** The settings that {@link #open} reads. */
  List<Setting> settings();

  /** Checks the settings and makes a client, which the caller owns. Contacts nothing. */
  Store open(Settings settings);
}
