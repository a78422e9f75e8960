package dev.thaw.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

class JsonTest {
  private static final int ROUNDS = 5_000;
  private final Random random = new Random(1);

  @Test
  void timesAreSpeltAsJavaTimeSpellsThem() {
    for (int i = 0; i < ROUNDS; i++) {
      int unit = Math.powExact(10, random.nextInt(10));
      Instant instant =
          Instant.ofEpochSecond(
              random.nextLong(-100_000_000_000L, 400_000_000_000L),
              random.nextInt(1_000_000_000) / unit * (long) unit);
      LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      assertThat(Json.plain(instant)).isEqualTo(instant.toString());
      assertThat(Json.plain(local)).isEqualTo(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local));
      assertThat(Json.plain(local.toLocalDate())).isEqualTo(local.toLocalDate().toString());
      assertThat(Json.plain(local.toLocalTime()))
          .isEqualTo(DateTimeFormatter.ISO_LOCAL_TIME.format(local));
    }
  }

  @Test
  void decimalsArePlainAndKeepTheirScale() {
    for (int i = 0; i < ROUNDS; i++) {
      BigInteger digits = new BigInteger(random.nextInt(90), random);
      BigDecimal number =
          new BigDecimal(i % 2 == 0 ? digits : digits.negate(), random.nextInt(-2, 25));
      assertThat(Json.of(number)).isEqualTo(number.toPlainString());
    }
    assertThat(Json.of(new BigDecimal("1e999999999"))).isEqualTo("1E+999999999");
  }

  @Test
  void doublesAreSpeltAsJavaSpellsThem() {
    for (int i = 0; i < ROUNDS; i++) {
      double number = i % 2 == 0 ? random.nextDouble() : Math.scalb(random.nextGaussian(), i % 999);
      assertThat(Json.of(number)).isEqualTo(Double.toString(number));
    }
    assertThat(Json.of(List.of(-0.0, 0.1, 1e21, Double.MIN_VALUE, 0.1f, Long.MIN_VALUE)))
        .isEqualTo("[-0.0,0.1,1.0E21,4.9E-324,0.1,-9223372036854775808]");
    assertThat(Json.of(List.of(Double.NaN, Float.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)))
        .isEqualTo("[\"NaN\",\"Infinity\",\"-Infinity\"]");
  }

  @Test
  void anyTextReadsBackTheSameAndHoldsNoControlCharacter() {
    JsonFactory factory = new JsonFactory();
    for (int i = 0; i < ROUNDS; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(i % 40, 0, i % 2 == 0 ? 200 : 0x20000).forEach(text::appendCodePoint);
      String json = Json.of(text.toString());
      assertThat(json.chars().filter(Character::isISOControl)).isEmpty();
      try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), json)) {
        parser.nextToken();
        assertThat(parser.getString()).isEqualTo(text.toString());
      }
    }
  }

  @Test
  void mapKeysBecomeText() {
    Object value =
        Arrays.asList(
            Map.of(LocalDate.of(2024, 1, 1), new byte[] {0, -1}),
            Map.of(-2, new UUID(0, 1)),
            Map.of(Map.of("x", 1), true),
            null);
    assertThat(Json.of(value))
        .isEqualTo(
            """
            [{"2024-01-01":"AP8="},{"-2":"00000000-0000-0000-0000-000000000001"},\
            {"{\\"x\\":1}":true},null]\
            """);
  }
}
