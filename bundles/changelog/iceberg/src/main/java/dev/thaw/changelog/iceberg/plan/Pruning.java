package dev.thaw.changelog.iceberg.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.expressions.ManifestEvaluator;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** Which manifests and data files can hold a row that passes a filter. Thread-safe. */
final class Pruning {
  private static final int COLUMNS_WITH_BOUNDS = 16;

  private final InclusiveMetricsEvaluator metrics;
  private final Map<Integer, ManifestEvaluator> summaries = new HashMap<>();
  private final Map<Integer, Evaluator> partitions = new HashMap<>();
  private final Set<Integer> bounded = new HashSet<>();
  private final Set<Integer> ordered;
  private final boolean wide;
  private final boolean testsUuid;

  /** The filter's names are those of {@code schema}. */
  Pruning(TableMetadata table, Schema schema, Expression filter) {
    metrics = new InclusiveMetricsEvaluator(schema, filter);
    // Parquet orders the bounds of UUIDs as unsigned, and Iceberg compares them as signed.
    ordered = new HashSet<>(Binder.boundReferences(schema.asStruct(), List.of(filter), true));
    testsUuid = ordered.removeIf(id -> schema.findType(id) instanceof Types.UUIDType);
    // Specs know columns by their current names.
    if (filter.op() != Expression.Operation.TRUE && schema.schemaId() == table.currentSchemaId()) {
      table
          .specsById()
          .forEach((id, spec) -> {
            Expression projected = Projections.inclusive(spec).project(filter);
            summaries.put(id, ManifestEvaluator.forPartitionFilter(projected, spec, true));
            partitions.put(id, new Evaluator(spec.partitionType(), projected));
          });
    }
    Set<Integer> ids = TypeUtil.getProjectedIds(table.schema());
    wide = ids.size() > COLUMNS_WITH_BOUNDS;
    ids.stream().sorted().limit(COLUMNS_WITH_BOUNDS).forEach(bounded::add);
    bounded.addAll(table.schema().identifierFieldIds());
  }

  boolean keeps(ManifestFile manifest) {
    ManifestEvaluator evaluator = summaries.get(manifest.partitionSpecId());
    return (manifest.hasAddedFiles() || manifest.hasExistingFiles())
        && (evaluator == null || evaluator.eval(manifest));
  }

  boolean keeps(DataFile file) {
    Evaluator partition = partitions.get(file.specId());
    return (partition == null || partition.eval(file.partition()))
        && metrics.eval(testsUuid ? file.copyWithStats(ordered) : file);
  }

  /** The file with the bounds of its first columns and its key alone; they only ever save work. */
  DataFile slim(DataFile file) {
    return wide ? file.copyWithStats(bounded) : file;
  }
}
