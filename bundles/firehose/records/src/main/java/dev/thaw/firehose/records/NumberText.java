package dev.thaw.firehose.records;

import dev.thaw.firehose.records.Spelling.DecimalMark;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: with either decimal mark, thousands marks, and any minus. */
final class NumberText {
  private static final Pattern WITH_POINT = pattern("\\.", ",");
  private static final Pattern WITH_COMMA = pattern(",", "\\.");
  private static final Pattern NEGATIVE = Pattern.compile("[-−–]\\h?(.+)|(.+)-|\\((.+)\\)");
  private static final Pattern THOUSANDS_MARK = Pattern.compile("\\P{Nd}");

  private final Spelling spelling;
  private final boolean pointIsDoubtful;

  /** {@code pointIsDoubtful}: whether {@code 1.234} may as well be a thousand and more. */
  NumberText(Spelling spelling, boolean pointIsDoubtful) {
    this.spelling = spelling;
    this.pointIsDoubtful = pointIsDoubtful;
  }

  BigDecimal read(String text) {
    if (isPlain(text)) {
      return new BigDecimal(text);
    }
    Matcher negative = NEGATIVE.matcher(text);
    return negative.matches()
        ? unsigned(negative.replaceFirst("$1$2$3")).negate()
        : unsigned(text.startsWith("+") ? text.substring(1) : text);
  }

  /** Whether the text is digits with, at most, a minus and a point that can mean only one thing. */
  private boolean isPlain(String text) {
    int first = text.startsWith("-") ? 1 : 0;
    int point = text.indexOf('.');
    for (int i = first; i < text.length(); i++) {
      if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return point < 0
        ? text.length() > first
        : point > first
            && spelling.decimalMark() != DecimalMark.COMMA
            && !(pointIsDoubtful && text.length() - point == 4);
  }

  private BigDecimal unsigned(String text) {
    DecimalMark mark = spelling.decimalMark();
    BigDecimal byPoint = mark == DecimalMark.COMMA ? null : reading(WITH_POINT, text);
    BigDecimal byComma = mark == DecimalMark.POINT ? null : reading(WITH_COMMA, text);
    if (byPoint == null) {
      if (byComma == null) {
        throw new RecordException("is not a number.");
      }
      return byComma;
    }
    if (byComma == null
        || byComma.compareTo(byPoint) == 0
        || (text.contains(".") && !pointIsDoubtful)) {
      return byPoint;
    }
    throw spelling.ambiguous(byPoint + " or " + byComma, Spelling.DECIMAL_MARK, "point or comma");
  }

  private static @Nullable BigDecimal reading(Pattern style, String text) {
    Matcher number = style.matcher(text);
    if (!number.matches()) {
      return null;
    }
    String fraction = number.group("fraction") == null ? "" : "." + number.group("fraction");
    String whole = THOUSANDS_MARK.matcher(number.group("whole")).replaceAll("");
    return new BigDecimal("0" + whole + fraction + number.group("exponent"));
  }

  /** Thousands come in threes after a first group with no leading zero or, in India, in twos. */
  private static Pattern pattern(String decimal, String thousands) {
    String threes = "(?!0)\\d{1,3}(?<mark>[" + thousands + "'’\\h])\\d{3}(?:\\k<mark>\\d{3})*";
    String twos = thousands.equals(",") ? "|(?!0)\\d{1,2}(?:,\\d\\d)+,\\d{3}" : "";
    return Pattern.compile(
        "(?=%s?\\d)(?<whole>\\d*|%s)(?:%s(?<fraction>\\d*))?(?<exponent>[eE][-+]?\\d{1,3}|)"
            .formatted(decimal, threes + twos, decimal),
        Pattern.UNICODE_CHARACTER_CLASS);
  }
}
