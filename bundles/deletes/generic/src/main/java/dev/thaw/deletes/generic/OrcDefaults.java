package dev.thaw.deletes.generic;

import dev.thaw.deletes.TableFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.orc.OrcMetrics;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Iceberg's ORC reader refuses to fill in initial defaults, but takes them as constants. */
final class OrcDefaults {
  private OrcDefaults() {}

  /** Adds the defaults of the columns, and the fields of structs, that a file lacks. */
  static void addTo(
      Map<Integer, @Nullable Object> constants,
      TableFiles table,
      ContentFile<?> file,
      Schema columns) {
    List<Types.NestedField> fields = new ArrayList<>();
    findDefaults(columns.asStruct(), fields);
    if (fields.isEmpty()) {
      return;
    }
    Set<Integer> stored =
        OrcMetrics.fromInputFile(
                table.input(file), MetricsConfig.getDefault(), table.nameMapping().orElse(null))
            .valueCounts()
            .keySet();
    for (Types.NestedField field : fields) {
      if (!stored.contains(field.fieldId()) && !constants.containsKey(field.fieldId())) {
        constants.put(
            field.fieldId(),
            GenericDataUtil.internalToGeneric(field.type(), field.initialDefault()));
      }
    }
  }

  private static void findDefaults(Types.StructType struct, List<Types.NestedField> found) {
    for (Types.NestedField field : struct.fields()) {
      if (field.type() instanceof Types.StructType members) {
        findDefaults(members, found);
      } else if (field.initialDefault() != null) {
        found.add(field);
      }
    }
  }
}
