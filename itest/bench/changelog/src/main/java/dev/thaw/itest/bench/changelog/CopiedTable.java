package dev.thaw.itest.bench.changelog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Opens a table with Iceberg alone, wherever its folder is now. */
final class CopiedTable {
  private CopiedTable() {}

  static Table open(Path folder) throws IOException {
    return open(folder.toString(), newestVersion(folder), org.apache.iceberg.Files::localInput);
  }

  static Table open(String root, int version, Function<String, InputFile> storage) {
    TableMetadata metadata = TableMetadataParser.read(storage.apply(root + "/" + file(version)));
    FileIO io = new Relocated(metadata.location(), root, storage);
    return new BaseTable(new StaticTableOperations(metadata, io, null), root);
  }

  static int newestVersion(Path folder) throws IOException {
    return Integer.parseInt(Files.readString(folder.resolve("metadata/version-hint.text")));
  }

  /** The path of a metadata file within its table. */
  static String file(int version) {
    return "metadata/v" + version + ".metadata.json";
  }

  private record Relocated(String recorded, String root, Function<String, InputFile> storage)
      implements FileIO {
    @Override
    public InputFile newInputFile(String location) {
      return storage.apply(root + location.substring(recorded.length()));
    }

    @Override
    public OutputFile newOutputFile(String location) {
      throw new UnsupportedOperationException("The table is read-only");
    }

    @Override
    public void deleteFile(String location) {
      throw new UnsupportedOperationException("The table is read-only");
    }
  }
}
