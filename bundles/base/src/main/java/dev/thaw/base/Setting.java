package dev.thaw.base;

/**
 * A setting that a source, store, step or sink accepts.
 *
 * @param name its key; one that ends in a dot stands for every key with that prefix
 * @param description a sentence for the manual, with the default if there is one; that of a flag
 *     starts with "Whether"
 * @param shapesStream whether another value gives other rows, so a stored position no longer fits
 */
public record Setting(String name, String description, boolean shapesStream) {
  /** A setting that may change between two runs of one stream. */
  public static Setting of(String name, String description) {
    return new Setting(name, description, false);
  }

  /** A setting that decides which rows a stream holds. */
  public static Setting shaping(String name, String description) {
    return new Setting(name, description, true);
  }

  public boolean matches(String key) {
    return name.endsWith(".") ? key.startsWith(name) : key.equals(name);
  }
}
