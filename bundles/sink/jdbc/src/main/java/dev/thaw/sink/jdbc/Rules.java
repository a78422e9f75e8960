package dev.thaw.sink.jdbc;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.SinkContext;
import java.util.List;
import java.util.Optional;

/**
 * What the user has said about the table.
 *
 * @param key the key's fields, none for a table with duplicates; absent if the user did not say
 * @param evolves whether the table may be created and altered
 */
record Rules(Optional<List<String>> key, boolean evolves) {
  private enum Schema {
    EVOLVE,
    FIXED
  }

  static Rules of(SinkContext context) {
    return new Rules(
        context.key(), context.settings().choice("schema", Schema.EVOLVE) == Schema.EVOLVE);
  }

  void requireEvolves(String change) {
    if (!evolves) {
      throw new ThawException(
          "Cannot %s, since sink.schema is fixed. Make that change yourself, or set sink.schema = evolve."
              .formatted(change));
    }
  }
}
