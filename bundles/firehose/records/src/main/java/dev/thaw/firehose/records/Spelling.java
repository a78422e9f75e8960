package dev.thaw.firehose.records;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The settings that decide between two readings of a typed cell. */
record Spelling(
    Settings settings,
    DecimalMark decimalMark,
    DateOrder dateOrder,
    EpochUnit epochUnit,
    Optional<ZoneId> zone,
    Set<String> nulls) {
  static final Setting DECIMAL_MARK =
      Setting.of("decimal-mark", "point or comma: decides a number such as 1,234.");
  static final Setting DATE_ORDER =
      Setting.of("date-order", "dmy or mdy: decides a date such as 03/04/2027.");
  static final Setting EPOCH_UNIT =
      Setting.of("epoch-unit", "s, ms, us or ns: what a number in a timestamp column counts.");
  static final Setting ZONE =
      Setting.of("zone", "The zone of timestamps that name none. Default: UTC.");
  static final Setting NULLS =
      Setting.of("nulls", "Texts that mean null in a typed column, such as n/a,NULL.");
  static final List<Setting> SETTINGS = List.of(DECIMAL_MARK, DATE_ORDER, EPOCH_UNIT, ZONE, NULLS);

  enum DecimalMark {
    AUTO,
    POINT,
    COMMA
  }

  enum DateOrder {
    AUTO,
    DMY,
    MDY
  }

  enum EpochUnit {
    AUTO(0),
    S(0),
    MS(3),
    US(6),
    NS(9);

    final int decimals;

    EpochUnit(int decimals) {
      this.decimals = decimals;
    }
  }

  static Spelling of(Settings settings) {
    return new Spelling(
        settings,
        settings.choice(DECIMAL_MARK.name(), DecimalMark.AUTO),
        settings.choice(DATE_ORDER.name(), DateOrder.AUTO),
        settings.choice(EPOCH_UNIT.name(), EpochUnit.AUTO),
        settings.parse(ZONE.name(), "a zone such as Europe/Berlin or +05:30", Spelling::zone),
        Set.copyOf(settings.list(NULLS.name())));
  }

  /** An error that gives the readings of a cell and the setting that chooses one. */
  RecordException ambiguous(String readings, Setting deciding, String values) {
    return new RecordException(
        "could be %s. Set %s to %s.".formatted(readings, settings.label(deciding.name()), values));
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
