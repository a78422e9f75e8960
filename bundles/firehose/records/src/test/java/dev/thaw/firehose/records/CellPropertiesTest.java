package dev.thaw.firehose.records;

import static dev.thaw.firehose.records.ColumnTypesTest.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded random cells. The property {@code thaw.tries} asks for more. */
class CellPropertiesTest {
  private static final int TRIES = Integer.getInteger("thaw.tries", 3000);

  private final Random random = new Random(1);

  @Test
  void aNumberOfAnyLocaleIsReadExactlyOrCalledAmbiguous() {
    Column column = column("decimal", null, true);
    for (int i = 0; i < TRIES; i++) {
      BigDecimal number =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(6));
      NumberFormat format =
          NumberFormat.getInstance(
              Locale.forLanguageTag(any("en", "de", "fr", "de-CH", "sv", "en-IN")));
      format.setMinimumFractionDigits(number.scale());
      format.setMaximumFractionDigits(number.scale());
      String text = format.format(number);
      try {
        assertThat(column.read(text)).as(text).isEqualTo(number);
      } catch (RecordException e) {
        assertThat(text).as(e.reason()).matches("\\D?[1-9]\\d{0,2}[.,]\\d{3}");
      }
    }
  }

  @Test
  void anInstantIsReadAtAnyOffset() {
    Column column = column("timestamp", "date-order=dmy", false);
    for (int i = 0; i < TRIES; i++) {
      Instant instant = Instant.ofEpochSecond(random.nextLong(-1L << 32, 1L << 33));
      String pattern =
          any("uuuu-MM-dd'T'HH:mm:ssXXX", "d/M/uuuu h:mm:ss a xx", "EEE, d MMM uuuu HH:mm:ss O");
      String text =
          DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
              .format(instant.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 56))));
      assertThat(column.read(text)).as(text).isEqualTo(instant);
    }
  }

  @Test
  void anyOtherTextGivesAValueOrAClearRefusal() {
    List<Column> columns =
        CellType.NAMES.stream()
            .map(type -> column(type.replace("P,S", "9,2"), null, false))
            .toList();
    for (int i = 0; i < TRIES; i++) {
      StringBuilder text =
          new StringBuilder(any("", "2027-03-04", "2027-03-04 10:15", "1700000000"));
      for (int parts = random.nextInt(6); parts > 0; parts--) {
        text.append(any("0 1 12 999 2027 . , - + : / e T Z [ ( ) pm Mar UTC ３ \t".split(" ", -1)));
      }
      for (Column column : columns) {
        try {
          var _ = column.read(text.toString());
        } catch (RecordException e) {
          assertThat(e.reason()).startsWith("Column v: '").endsWith(".");
        }
      }
    }
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
