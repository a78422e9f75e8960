package dev.thaw.format;

import java.math.BigDecimal;
import tools.jackson.core.io.NumberOutput;

/** Writes numbers straight into a buffer. */
final class Numbers {
  private static final int LONGEST = 48;
  private static final int DIGITS_IN_LONG = 18;

  /** Past this, plain notation would spell an exponent from a file as any number of zeros. */
  private static final int LARGEST_PLAIN_SCALE = 1_000;

  private Numbers() {}

  static void whole(Utf8Buffer out, long value) {
    out.size = NumberOutput.outputLong(value, out.reserve(LONGEST), out.size);
  }

  /** The shortest decimal that reads back as the same finite number. */
  static void floating(Utf8Buffer out, double value) {
    if (value != 0 && Math.abs(value) < Double.MIN_NORMAL) {
      // Jackson spells the smallest as 5.0E-324, where Java and the engines on it have 4.9E-324.
      out.put(Double.toString(value));
    } else {
      out.size = NumberOutput.outputDouble(value, out.reserve(LONGEST), out.size);
    }
  }

  /** Plain notation, with as many decimals as the scale says. */
  static void decimal(Utf8Buffer out, BigDecimal value) {
    int scale = value.scale();
    if (scale < 0 || scale > DIGITS_IN_LONG || value.precision() > DIGITS_IN_LONG) {
      boolean plain = scale >= -LARGEST_PLAIN_SCALE && scale <= LARGEST_PLAIN_SCALE;
      out.put(plain ? value.toPlainString() : value.toString());
      return;
    }
    long unscaled = value.scaleByPowerOfTen(scale).longValue();
    if (unscaled < 0) {
      out.put('-');
      unscaled = -unscaled;
    }
    long unit = Math.powExact(10L, scale);
    whole(out, unscaled / unit);
    if (scale > 0) {
      out.put('.');
      padded(out, unscaled % unit, scale);
    }
  }

  /** Exactly {@code width} digits of a number that is not negative. */
  static void padded(Utf8Buffer out, long value, int width) {
    byte[] bytes = out.reserve(width);
    long rest = value;
    for (int at = out.size + width - 1; at >= out.size; at--) {
      long tens = rest / 10;
      bytes[at] = (byte) ('0' + (rest - tens * 10));
      rest = tens;
    }
    out.size += width;
  }
}
