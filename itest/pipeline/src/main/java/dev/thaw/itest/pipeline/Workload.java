package dev.thaw.itest.pipeline;

import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.apache.iceberg.data.Record;

/**
 * A table of {@code id} and {@code name} in the folder {@code table}, which takes seeded commits of
 * every kind, and its own account of what each one changed.
 */
public final class Workload {
  /** The store that {@link #LOOKUP} reads has no row for multiples of this. */
  public static final int MISSING = 50;

  public static final String LOOKUP =
      """
      lookup.owner = jdbc
      lookup.owner.url = jdbc:sqlite:crm.db
      lookup.owner.table = owners
      lookup.owner.on = id
      """;

  private final Path folder;
  private final TestTable table;
  private final Random random = new Random(6);
  private final Map<Long, String> rows = new TreeMap<>();
  private final SequencedMap<String, List<String>> commits = new LinkedHashMap<>();
  private long lastKey;

  public Workload(Path folder, int firstLoad) {
    this.folder = folder;
    this.table = TestTable.at(folder.resolve("table")).key("id").version(3).create();
    insert(firstLoad);
  }

  /** Writes {@code NAME.cfg}: a pipeline of this table's whole history, and then {@code rest}. */
  public void define(String name, boolean follow, String rest) throws IOException {
    Files.writeString(
        folder.resolve(name + ".cfg"),
        """
        source = iceberg
        source.table = table
        source.start = earliest
        source.follow = %s
        source.poll = 5ms
        checkpoint-interval = 20ms
        """
                .formatted(follow)
            + rest);
  }

  /** Makes the store for {@link #LOOKUP}. */
  public void makeOwners() throws SQLException {
    try (var db = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("crm.db"));
        var sql = db.createStatement()) {
      sql.execute("CREATE TABLE owners (id INTEGER PRIMARY KEY, team TEXT)");
      sql.execute(
          """
          WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 200000)
          INSERT INTO owners SELECT id, 'team-' || (id %% 7) FROM n WHERE id %% %d <> 0
          """
              .formatted(MISSING));
    }
  }

  /** One commit that changes about so many rows. */
  public void commit(int size) {
    long[] keys = random.longs(size, 1, lastKey + 1).filter(rows::containsKey).distinct().toArray();
    switch (keys.length == 0 ? 0 : random.nextInt(5)) {
      case 0, 1 -> insert(size);
      case 2 -> change(keys, List.of(), () -> table.deleteByPosition(keys));
      case 3 -> {
        List<Record> fresh = named(keys);
        change(
            keys,
            fresh,
            () -> table.commit(c -> c.deletePositions(table.hasKey(keys)).insert(fresh)));
      }
      default -> {
        List<Record> fresh = named(keys);
        change(
            keys,
            fresh,
            () -> table.commit(c -> c.deleteEqual(List.of("id"), fresh).insert(fresh)));
      }
    }
  }

  public TestTable table() {
    return table;
  }

  /** The name of each row that the table holds now. */
  public Map<Long, String> rows() {
    return rows;
  }

  /** By snapshot, in order: each row that went as "-ID NAME", and each that came as "+ID NAME". */
  public SequencedMap<String, List<String>> commits() {
    return commits;
  }

  private void insert(int count) {
    List<Record> fresh = named(TestTable.keys(lastKey + 1, lastKey + count));
    lastKey += count;
    change(new long[0], fresh, () -> table.insert(fresh));
  }

  private List<Record> named(long[] keys) {
    List<Record> fresh = new ArrayList<>();
    for (long key : keys) {
      fresh.add(table.row(key, "row-" + key + "-of-commit-" + commits.size()));
    }
    return fresh;
  }

  private void change(long[] removed, List<Record> added, Runnable commit) {
    commit.run();
    List<String> changes = new ArrayList<>();
    for (long key : removed) {
      changes.add("-" + key + " " + rows.remove(key));
    }
    for (Record row : added) {
      rows.put(row.get(0, Long.class), row.get(1, String.class));
      changes.add("+" + row.get(0) + " " + row.get(1));
    }
    commits.put(Long.toString(table.snapshot()), changes);
  }
}
