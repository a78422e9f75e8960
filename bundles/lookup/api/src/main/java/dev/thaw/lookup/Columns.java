package dev.thaw.lookup;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import java.util.List;
import java.util.function.Function;

/**
 * The columns of a table with a schema, found by the names that a person typed.
 *
 * @param all what the store knows of each column, in the table's order
 */
public record Columns<C>(String table, List<C> all, Function<C, String> name) {
  /** The columns with these names, in that order, or all of them if no names are given. */
  public List<C> chosen(List<String> names) {
    return names.isEmpty() ? all : names.stream().map(this::named).toList();
  }

  /** The column with exactly this name or else, as in SQL, the only one with it in any case. */
  public C named(String typed) {
    List<C> alike = all.stream().filter(c -> name.apply(c).equalsIgnoreCase(typed)).toList();
    return alike.stream()
        .filter(column -> alike.size() == 1 || name.apply(column).equals(typed))
        .findFirst()
        .orElseThrow(() -> {
          String advice = Names.suggest(typed, all.stream().map(name).toList());
          return new ThawException(table + " has no column " + typed + ". " + advice);
        });
  }
}
