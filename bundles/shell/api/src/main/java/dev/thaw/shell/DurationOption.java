package dev.thaw.shell;

import dev.thaw.base.Amounts;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option such as {@code --wait 5s}. */
public final class DurationOption implements ITypeConverter<Duration> {
  @Override
  public Duration convert(String text) {
    try {
      return Amounts.duration(text);
    } catch (IllegalArgumentException _) {
      throw new TypeConversionException("'" + text + "' is not a time such as 250ms, 5s or 2h");
    }
  }
}
