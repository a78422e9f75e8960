package dev.thaw.base;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Help with a mistyped name. */
public final class Names {
  private static final int LONGEST = 200;
  private static final int MOST_LISTED = 20;

  private Names() {}

  /** A sentence that offers the nearest known name or, if none is near, lists them. */
  public static String suggest(String typed, Collection<String> known) {
    if (known.isEmpty()) {
      return "There are none.";
    }
    return known.stream()
        .filter(name -> typed.length() <= LONGEST)
        .filter(name -> distance(typed, name) <= Math.max(2, typed.length() / 3))
        .min(Comparator.comparingInt(name -> distance(typed, name)))
        .map(name -> "Did you mean " + name + "?")
        .orElseGet(() -> "Known: " + list(known) + ".");
  }

  private static String list(Collection<String> names) {
    String first = String.join(", ", names.stream().limit(MOST_LISTED).toList());
    return names.size() > MOST_LISTED
        ? first + " and " + (names.size() - MOST_LISTED) + " more"
        : first;
  }

  private static int distance(String typed, String name) {
    String a = typed.toLowerCase(Locale.ROOT);
    String b = name.toLowerCase(Locale.ROOT);
    int[] row = new int[b.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
