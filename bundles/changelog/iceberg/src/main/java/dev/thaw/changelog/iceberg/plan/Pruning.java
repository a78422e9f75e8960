package dev.thaw.changelog.iceberg.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.expressions.ManifestEvaluator;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.types.Type;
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
  private final Map<Integer, PartitionSpec> specs;
  private final boolean wide;
  private final boolean testsUnordered;

  /** The filter's names are those of {@code schema}. */
  Pruning(TableMetadata table, Schema schema, Expression filter) {
    metrics = new InclusiveMetricsEvaluator(schema, filter);
    specs = table.specsById();
    ordered = new HashSet<>(Binder.boundReferences(schema.asStruct(), List.of(filter), true));
    testsUnordered = ordered.removeIf(id -> hasMisleadingBounds(table, schema, id));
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

  /**
   * Parquet orders UUIDs as unsigned, and Iceberg compares them as signed. A date that became a
   * timestamp has bounds in days, which Iceberg takes for microseconds.
   */
  private static boolean hasMisleadingBounds(TableMetadata table, Schema schema, int field) {
    Type type = schema.findType(field);
    return type instanceof Types.UUIDType
        || (!(type instanceof Types.DateType)
            && table.schemas().stream().anyMatch(s -> s.findType(field) instanceof Types.DateType));
  }

  /** Whether a manifest has a summary of each partition field, in an order that writers share. */
  boolean hasSummaries(ManifestFile manifest) {
    PartitionSpec spec = specs.get(manifest.partitionSpecId());
    return spec != null
        && manifest.partitions() != null
        && manifest.partitions().size() == spec.fields().size()
        && spec.partitionType().fields().stream()
            .noneMatch(f -> f.type() instanceof Types.UUIDType);
  }

  boolean keeps(ManifestFile manifest) {
    ManifestEvaluator evaluator = summaries.get(manifest.partitionSpecId());
    return (manifest.hasAddedFiles() || manifest.hasExistingFiles())
        && (evaluator == null || !hasSummaries(manifest) || evaluator.eval(manifest));
  }

  boolean keeps(DataFile file) {
    Evaluator partition = partitions.get(file.specId());
    return (partition == null || partition.eval(file.partition()))
        && metrics.eval(testsUnordered ? file.copyWithStats(ordered) : file);
  }

  /** The file with the bounds of its first columns and its key alone; they only ever save work. */
  DataFile slim(DataFile file) {
    return wide ? file.copyWithStats(bounded) : file;
  }
}
