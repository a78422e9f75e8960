package dev.thaw.lookup.retry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.Key;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTypesTest {
  @Test
  void convertsTextAndOtherTypesToTheStoresType() {
    assertThat(convert(" 007 ", Simple.INT)).isEqualTo(Key.of(7));
    assertThat(convert(7.0, Simple.LONG)).isEqualTo(Key.of(7L));
    assertThat(convert(7, Simple.STRING)).isEqualTo(Key.of("7"));
    assertThat(convert(" 7", Simple.STRING)).isEqualTo(Key.of(" 7"));
    assertThat(convert(new BigDecimal("12.50"), Simple.STRING)).isEqualTo(Key.of("12.50"));
    assertThat(convert("12.50", Simple.NUMBER)).isEqualTo(Key.of(new BigDecimal("12.5")));
    assertThat(convert(-0.0, Simple.DOUBLE)).isEqualTo(Key.of(0.0));
    assertThat(convert("TRUE", Simple.BOOLEAN)).isEqualTo(Key.of(true));
    assertThat(convert("AP8=", Simple.BYTES)).isEqualTo(Key.of((Object) new byte[] {0, -1}));
    assertThat(convert("2027-01-31 10:15+01:00", Simple.TIMESTAMP_TZ))
        .isEqualTo(Key.of(Instant.parse("2027-01-31T09:15:00Z")));
  }

  @Test
  void aValueOfTheStoresTypeStaysAsItIs() {
    LocalDateTime time = LocalDateTime.parse("2027-01-31T10:15");
    assertThat(convert(time, Simple.TIMESTAMP)).isEqualTo(Key.of(time));
    assertThat(convert(LocalDate.EPOCH, Simple.DATE)).isEqualTo(Key.of(LocalDate.EPOCH));
    assertThat(convert(LocalTime.NOON, Simple.TIME)).isEqualTo(Key.of(LocalTime.NOON));
    assertThat(convert(Instant.EPOCH, Simple.TIMESTAMP_TZ_NS)).isEqualTo(Key.of(Instant.EPOCH));
    assertThat(convert(new UUID(0, 7), Simple.UUID)).isEqualTo(Key.of(new UUID(0, 7)));
    assertThat(convert(0.1f, Simple.FLOAT)).isEqualTo(Key.of(0.1f));
  }

  @ParameterizedTest
  @CsvSource({
    "7.5, LONG",
    "3000000000, INT",
    "1e30, LONG",
    "'', LONG",
    "' ', DATE",
    "10:15:30.000000001, TIME"
  })
  void aValueThatTheTypeCannotHoldFindsNothing(String text, Simple type) {
    assertThat(convert(text, type)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "abc, LONG",
    "7d, DOUBLE",
    "1e999999999, NUMBER",
    "1-2-3-4-5, UUID",
    "31.01.2027, DATE",
    "2027-01-31T10:15:30, TIMESTAMP_TZ",
    "2027-01-31T10:15:30Z, TIMESTAMP",
    "maybe, BOOLEAN"
  })
  void aValueOfAnotherSortIsRefused(String text, Simple type) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> convert(text, type))
        .withMessageStartingWith("id must be ");
  }

  @Test
  void aHugeOrNestedValueIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> convert("x".repeat(70_000), Simple.STRING));
    assertThatIllegalArgumentException().isThrownBy(() -> convert(List.of(7), Simple.STRING));
  }

  private static Key convert(Object value, Simple type) {
    return KeyTypes.convert(Key.of(value), List.of(Field.of("id", type)));
  }
}
