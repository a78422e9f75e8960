package dev.thaw.itest.changelog;

import dev.thaw.changelog.iceberg.IcebergChangelogs;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseContract;
import dev.thaw.firehose.Position;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class ChangelogContractTest extends FirehoseContract {
  private final IcebergChangelogs changelogs = Engine.FAST.start();
  private TestTable table;

  @BeforeEach
  void createTable() {
    table = TestTable.create(directory);
  }

  @AfterEach
  void stop() {
    changelogs.close();
  }

  @Override
  protected void append(int firstId, int count) {
    table.insert(TestTable.keys(firstId, firstId + count - 1L));
  }

  @Override
  protected boolean appendFailure() throws IOException {
    Files.delete(Path.of(table.insert(-1).dataFiles().getLast().location()));
    return true;
  }

  /** The decoding threads are the service's, and end with it. */
  @Override
  protected boolean belongsToFirehose(Thread thread) {
    return super.belongsToFirehose(thread) && !thread.getName().equals("thaw-decode");
  }

  @Override
  protected Firehose open(boolean follow, Position after) throws IOException {
    return changelogs.open(Engine.settings(table, "follow=" + follow, "poll=10ms"), after);
  }
}
