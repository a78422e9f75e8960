package dev.thaw.firehose.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Type;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          decimal      | " 12.50 "                               |                    | 12.50
          decimal      | 12,5                                    |                    | 12.5
          decimal      | 0,125                                   |                    | 0.125
          decimal      | 1.234                                   |                    | 1.234
          decimal      | 1,234.5                                 |                    | 1234.5
          decimal      | 1.234,5                                 |                    | 1234.5
          decimal      | 1\u00a0234,5                            |                    | 1234.5
          decimal      | 1'234'567.5                             |                    | 1234567.5
          decimal      | 12,34,567                               |                    | 1234567
          decimal      | 1,234                                   | decimal-mark=point | 1234
          decimal      | 1,234                                   | decimal-mark=comma | 1.234
          decimal      | 1.234                                   | decimal-mark=comma | 1234
          decimal      | −3.10                                   |                    | -3.10
          decimal      | (3.10)                                  |                    | -3.10
          decimal      | 3.10-                                   |                    | -3.10
          decimal      | .5                                      |                    | 0.5
          decimal      | 1.2345E+03                              |                    | 1234.5
          decimal      | １２                                    |                    | 12
          decimal(5,2) | 7.1                                     |                    | 7.10
          decimal      | n/a                                     | nulls=n/a,NULL     |
          long         | " "                                     |                    |
          long         | +12.0                                   |                    | 12
          long         | 1,234,567                               |                    | 1234567
          double       | -inf                                    |                    | -Infinity
          boolean      | TRUE                                    |                    | true
          boolean      | No                                      |                    | false
          date         | 2027/3/4                                |                    | 2027-03-04
          date         | 20270304                                |                    | 2027-03-04
          date         | 31/01/2027                              |                    | 2027-01-31
          date         | 1/31/2027                               |                    | 2027-01-31
          date         | 03.04.2027                              |                    | 2027-04-03
          date         | 03/04/2027                              | date-order=mdy     | 2027-03-04
          date         | 03/04/2027                              | date-order=dmy     | 2027-04-03
          date         | 04-Mar-2027                             |                    | 2027-03-04
          date         | March 4th, 2027                         |                    | 2027-03-04
          date         | 2027-03-04 00:00:00                     |                    | 2027-03-04
          time         | 12:05 AM                                |                    | 00:05
          datetime     | 2027-03-04 1:05:30.25 pm                |                    | 2027-03-04T13:05:30.250
          timestamp    | 2027-03-04 10:15:30                     |                    | 2027-03-04T10:15:30Z
          timestamp    | 2027-03-04 10:15:30                     | zone=Asia/Tokyo    | 2027-03-04T01:15:30Z
          timestamp    | 2027-03-04T10:15:30+0530                |                    | 2027-03-04T04:45:30Z
          timestamp    | 2027-03-04 10:15:30 GMT+5:30            |                    | 2027-03-04T04:45:30Z
          timestamp    | 2027-03-04 10:15:30 UTC                 |                    | 2027-03-04T10:15:30Z
          timestamp    | 2027-03-04 10:15:30 PST                 |                    | 2027-03-04T18:15:30Z
          timestamp    | 2027-07-04 10:15 Europe/Berlin          |                    | 2027-07-04T08:15:00Z
          timestamp    | 2027-07-04 10:15 America/New_York       |                    | 2027-07-04T14:15:00Z
          timestamp    | 2027-07-04T10:15+02:00[Europe/Berlin]   |                    | 2027-07-04T08:15:00Z
          timestamp    | 2027-07-04T10:15Z[UTC]                  |                    | 2027-07-04T10:15:00Z
          timestamp    | 2027-03-04 10:15 IST                    | zone=Asia/Kolkata  | 2027-03-04T04:45:00Z
          timestamp    | Thu, 4 Mar 2027 10:15:30 GMT            |                    | 2027-03-04T10:15:30Z
          timestamp    | 1700000000.25                           |                    | 2023-11-14T22:13:20.250Z
          timestamp    | -1500                                   | epoch-unit=ms      | 1969-12-31T23:59:58.500Z
          timestamp_ns | 2027-03-04T10:15:30.123456789Z          |                    | 2027-03-04T10:15:30.123456789Z
          """)
  void readsWhatPeopleWrite(String type, String cell, String setting, String expected) {
    Object value = column(type, setting, false).read(cell);
    assertThat(value == null ? null : value.toString()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal      | 1,234                           | 1234 or 1.234. Set decimal-mark
          long         | 1.000                           | decimal-mark
          date         | 03/04/2027                      | Set date-order
          timestamp    | 1700000000000                   | Set epoch-unit
          timestamp    | 46000.5                         | Set epoch-unit
          timestamp    | 2027-03-04 10:15 CST            | Set zone
          timestamp    | 2027-10-31 02:30 Europe/Berlin  | comes twice
          timestamp    | 2027-03-04T10:15:30.1234567Z    | timestamp_ns
          datetime     | 2027-03-04T10:15Z               | has a zone
          date         | 2027-03-04 10:15                | has a time of day
          date         | 2027-02-30                      | not a valid date
          date         | 03/04/27                        | four digits
          decimal      | 12 kg                           | not a number
          decimal      | 1,23,4                          | not a number
          decimal      | --1                             | not a number
          decimal      | 1e999999999                     | not a number
          decimal(4,2) | 1.005                           | does not fit
          decimal(4,2) | 100                             | does not fit
          int          | 3000000000                      | does not fit
          long         | 1.5                             | does not fit
          double       | 1e999                           | does not fit
          uuid         | 1-2-3-4-5                       | not a UUID
          """)
  void refusesWhatItWouldHaveToGuessOrRound(String type, String cell, String cause) {
    assertThatThrownBy(() -> column(type, null, false).read(cell))
        .isInstanceOf(RecordException.class)
        .hasMessageContainingAll("Column v", cell, cause);
  }

  @Test
  void aPointIsInDoubtAmongDecimalCommasButNotInAJsonNumber() {
    Column column = column("decimal", null, true);
    assertThatThrownBy(() -> column.read("1.234")).hasMessageContaining("decimal-mark");
    assertThat(column.read(new BigDecimal("1.234"))).hasToString("1.234");
  }

  @Test
  void namesMayHoldCommasAndMatchInAnyCase() {
    String given = "Price, net = decimal(9,2), day=DATE,";
    ColumnTypes types = new ColumnTypes(Settings.of(Map.of("types", given)), false);
    assertThat(types.column("price, net", Type.Simple.ANY).field().type())
        .isEqualTo(new Type.Decimal(9, 2));
    assertThatThrownBy(() -> types.requireAmong(List.of("Price, net", "days"), "a.csv"))
        .hasMessageContainingAll("a.csv has no column day", "Did you mean days?");
    assertThatThrownBy(() -> column("decimel", null, false))
        .hasMessageContaining("Did you mean decimal?");
  }

  static Column column(String type, String setting, boolean decimalCommas) {
    Map<String, String> settings = new HashMap<>(Map.of("types", "v=" + type));
    if (setting != null) {
      settings.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return new ColumnTypes(Settings.of(settings), decimalCommas).column("v", Type.Simple.STRING);
  }
}
