package dev.thaw.deletes.generic;

import dev.thaw.deletes.DeleteReaderContract;
import dev.thaw.deletes.DeleteReaderFactory;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"PARQUET", "ORC", "AVRO"})
class GenericDeleteReadersTest extends DeleteReaderContract {
  @Parameter FileFormat format;

  @Override
  protected DeleteReaderFactory factory() {
    return new GenericDeleteReaders();
  }

  @Override
  protected FileFormat format() {
    return format;
  }
}
