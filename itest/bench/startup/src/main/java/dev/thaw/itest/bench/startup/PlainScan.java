package dev.thaw.itest.bench.startup;

import java.io.IOException;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Files;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * The peer: prints a table's rows with Iceberg's generic reader. Its argument is a metadata file.
 */
public final class PlainScan implements FileIO {
  private static final long serialVersionUID = 1L;

  public static void main(String[] arguments) throws IOException {
    BaseTable table = new BaseTable(new StaticTableOperations(arguments[0], new PlainScan()), "t");
    StringBuilder text = new StringBuilder();
    try (var rows = IcebergGenerics.read(table).build()) {
      rows.forEach(row -> text.append(row).append('\n'));
    }
    System.out.print(text);
  }

  @Override
  public InputFile newInputFile(String location) {
    return Files.localInput(location);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException("The scan only reads");
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException("The scan only reads");
  }
}
