package dev.thaw.deletes.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class RowLayoutTest {
  private static byte[] bytes(Type type, Object value) {
    return RowLayout.cell(type, value).data();
  }

  private static void assertAscending(Type type, Object... values) {
    for (int i = 0; i < values.length; i++) {
      assertThat(RowLayout.plain(type, values[i])).isEqualTo(values[i]);
      byte[] before = bytes(type, i == 0 ? null : values[i - 1]);
      assertThat(Arrays.compareUnsigned(before, bytes(type, values[i]))).isNegative();
    }
  }

  @Test
  void numbersComeBackAndSortAsTheyShould() {
    assertAscending(Types.IntegerType.get(), Integer.MIN_VALUE, -1, 0, 1, Integer.MAX_VALUE);
    assertAscending(Types.LongType.get(), Long.MIN_VALUE, -1L, 0L, 256L, Long.MAX_VALUE);
    assertAscending(Types.FloatType.get(), -2f, -1f, -0f, 0f, Float.POSITIVE_INFINITY, Float.NaN);
    assertAscending(Types.DoubleType.get(), Double.NEGATIVE_INFINITY, -1d, -0d, 0d, 1d, Double.NaN);
    BigDecimal most = new BigDecimal("9".repeat(36) + ".99");
    assertAscending(Types.DecimalType.of(38, 2), most.negate(), new BigDecimal("-0.01"), most);
  }

  @Test
  void textOfAnyLengthComesBack() {
    assertAscending(
        Types.StringType.get(), "", "a", "é", "x".repeat(254), "x".repeat(255), "x".repeat(70_000));
  }

  @Test
  void everyNaNIsEqual() {
    assertThat(bytes(Types.DoubleType.get(), Double.longBitsToDouble(0xFFF8_0000_0000_0001L)))
        .isEqualTo(bytes(Types.DoubleType.get(), Double.NaN));
  }

  @Test
  void mapsIgnoreOrderAndListsDoNot() {
    Type map = Types.MapType.ofOptional(1, 2, Types.StringType.get(), Types.IntegerType.get());
    LinkedHashMap<String, Integer> entries = new LinkedHashMap<>(Map.of("a", 1, "b", 2));
    assertThat(bytes(map, entries)).isEqualTo(bytes(map, entries.reversed()));
    Type list = Types.ListType.ofOptional(1, Types.IntegerType.get());
    assertThat(bytes(list, List.of(1, 2))).isNotEqualTo(bytes(list, List.of(2, 1)));
  }
}
