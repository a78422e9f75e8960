package dev.thaw.firehose.records;

import static java.util.Map.entry;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The zone at the end of a timestamp: an offset, a region or an abbreviation. */
final class ZoneText {
  /** A name after an offset, as Java, Go and JavaScript print one, adds nothing to it. */
  private static final Pattern OFFSET =
      Pattern.compile("(?:UTC|GMT)?([-+]\\d\\d?(?::?\\d\\d)?)(?: ?(?:[\\[(].*|[A-Z]{3,5}))?");

  private static final Pattern ABBREVIATION = Pattern.compile("[A-Z]{2,5}");

  /** The abbreviations that have one meaning. CST, IST and BST, among others, have several. */
  private static final Map<String, Integer> HOURS =
      Map.ofEntries(
          entry("Z", 0),
          entry("UT", 0),
          entry("UTC", 0),
          entry("GMT", 0),
          entry("WET", 0),
          entry("WEST", 1),
          entry("CET", 1),
          entry("CEST", 2),
          entry("EET", 2),
          entry("EEST", 3),
          entry("MSK", 3),
          entry("SGT", 8),
          entry("HKT", 8),
          entry("JST", 9),
          entry("KST", 9),
          entry("AEST", 10),
          entry("AEDT", 11),
          entry("NZST", 12),
          entry("NZDT", 13),
          entry("EDT", -4),
          entry("EST", -5),
          entry("CDT", -5),
          entry("MDT", -6),
          entry("MST", -7),
          entry("PDT", -7),
          entry("PST", -8),
          entry("HST", -10));

  private ZoneText() {}

  static ZoneId read(String text, Spelling spelling) {
    Integer hours = HOURS.get(text.toUpperCase(Locale.ROOT).replaceFirst("(?<=^Z)\\[.*", ""));
    if (hours != null) {
      return ZoneOffset.ofHours(hours);
    }
    Matcher offset = OFFSET.matcher(text);
    if (offset.matches()) {
      return ZoneOffset.of(offset.group(1).replaceFirst("^([-+])(\\d:?\\d\\d)$", "$10$2"));
    }
    if (ABBREVIATION.matcher(text).matches()) {
      return spelling
          .zone()
          .orElseThrow(() -> spelling.ambiguous("in several zones", Spelling.ZONE, "its region"));
    }
    return ZoneId.of(text.replaceFirst("^\\[(.*)]$", "$1"));
  }
}
