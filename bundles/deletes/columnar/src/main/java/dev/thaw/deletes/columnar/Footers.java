package dev.thaw.deletes.columnar;

import dev.thaw.deletes.TableFiles;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.iceberg.ContentFile;

/** The footers read last. A file is opened to find its row groups, its keys and its rows. */
final class Footers {
  private static final long MOST_BYTES = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);

  private final LinkedHashMap<List<Object>, Footer> recent = new LinkedHashMap<>(64, 0.75f, true);
  private long bytes;

  Footer of(TableFiles table, ContentFile<?> file) {
    List<Object> key = List.of(table.identity(), file.location());
    synchronized (this) {
      Footer known = recent.get(key);
      if (known != null) {
        return known;
      }
    }
    try {
      return keep(key, new Footer(table, file));
    } catch (IOException | RuntimeException e) {
      throw TableFiles.unreadable(file, e);
    }
  }

  private synchronized Footer keep(List<Object> key, Footer footer) {
    if (recent.putIfAbsent(key, footer) == null) {
      bytes += footer.bytes();
    }
    while (bytes > MOST_BYTES) {
      bytes -= recent.pollFirstEntry().getValue().bytes();
    }
    return footer;
  }
}
