package dev.thaw.firehose;

import java.util.List;

/** The type of a field, which decides the Java class of its values. */
public sealed interface Type {
  /** The types that take no parameters. */
  enum Simple implements Type {
    /** {@link Boolean}. */
    BOOLEAN,
    /** {@link Integer}. */
    INT,
    /** {@link Long}. */
    LONG,
    /** {@link Float}. */
    FLOAT,
    /** {@link Double}. */
    DOUBLE,
    /** {@link java.math.BigDecimal} of any precision and scale. */
    NUMBER,
    /** {@link String}. */
    STRING,
    /** {@code byte[]}; geometries are their WKB. */
    BYTES,
    /** {@link java.util.UUID}. */
    UUID,
    /** {@link java.time.LocalDate}. */
    DATE,
    /** {@link java.time.LocalTime}, in microseconds. */
    TIME,
    /** {@link java.time.LocalDateTime}, in microseconds. */
    TIMESTAMP,
    /** {@link java.time.Instant}, in microseconds. */
    TIMESTAMP_TZ,
    /** {@link java.time.LocalDateTime}, in nanoseconds. */
    TIMESTAMP_NS,
    /** {@link java.time.Instant}, in nanoseconds. */
    TIMESTAMP_TZ_NS,
    /** A value of any type here, or a {@link java.math.BigInteger}: JSON, a variant. */
    ANY
  }

  /** {@link java.math.BigDecimal} with this scale. */
  record Decimal(int precision, int scale) implements Type {}

  /** A {@link java.util.Map} from the names of the fields to their values, in their order. */
  record Struct(List<Field> fields) implements Type {
    public Struct {
      fields = List.copyOf(fields);
    }
  }

  /** A {@link List}, which may hold nulls. */
  record ListOf(Type element) implements Type {}

  /** A {@link java.util.Map}, whose values may be null. */
  record MapOf(Type key, Type value) implements Type {}
}
