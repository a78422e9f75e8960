package dev.thaw.itest.tables;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;

/**
 * What a table is to be like. Unless told otherwise: format version 2, Parquet, no partitions, no
 * identifier fields, and the columns {@code id long not null, name string}.
 */
public final class NewTable {
  private final Path folder;
  private final Map<String, String> properties = new HashMap<>();
  private UnaryOperator<PartitionSpec.Builder> partitioning = UnaryOperator.identity();
  private String[] key = {};
  private Schema schema =
      new Schema(
          Types.NestedField.required(1, "id", Types.LongType.get()),
          Types.NestedField.optional(2, "name", Types.StringType.get()));

  NewTable(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  /** The columns. The first is the one that methods such as {@code insert(1, 2)} mean. */
  public NewTable schema(Schema columns) {
    this.schema = columns;
    return this;
  }

  /** The identifier fields. */
  public NewTable key(String... columns) {
    this.key = columns.clone();
    return this;
  }

  public NewTable partitionedBy(UnaryOperator<PartitionSpec.Builder> fields) {
    this.partitioning = fields;
    return this;
  }

  public NewTable version(int formatVersion) {
    return property(TableProperties.FORMAT_VERSION, formatVersion);
  }

  public NewTable format(FileFormat format) {
    return property(TableProperties.DEFAULT_FILE_FORMAT, format.name());
  }

  /** Parquet pages of 10 rows, and row groups of 50. */
  public NewTable smallPages() {
    return property(TableProperties.PARQUET_PAGE_ROW_LIMIT, 10)
        .property(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, 1)
        .property(TableProperties.PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT, 50)
        .property(TableProperties.PARQUET_ROW_GROUP_CHECK_MAX_RECORD_COUNT, 50);
  }

  public NewTable property(String name, Object value) {
    properties.put(name, value.toString());
    return this;
  }

  /** Writes the table's first metadata file. It has no snapshot yet. */
  public TestTable create() {
    Schema keyed =
        key.length == 0
            ? schema
            : new Schema(
                schema.columns(),
                Arrays.stream(key)
                    .map(name -> schema.findField(name).fieldId())
                    .collect(Collectors.toSet()));
    PartitionSpec spec = partitioning.apply(PartitionSpec.builderFor(keyed)).build();
    TableMetadata first =
        TableMetadata.newTableMetadata(keyed, spec, folder.toString(), properties);
    return new TestTable(folder, TableFolder.create(folder, first));
  }
}
