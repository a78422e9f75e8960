package dev.thaw.changelog.iceberg;

import dev.thaw.changelog.iceberg.read.Readers;
import dev.thaw.changelog.iceberg.work.Workers;
import dev.thaw.deletes.MemoryBudget;
import java.util.concurrent.Executor;

/** What all the changelogs of a process share. */
public record Resources(Readers readers, MemoryBudget budget, Executor pool, int threads) {
  private static final int REMOTE_MANIFESTS = 16;
  private static final int REMOTE_FILES_PER_THREAD = 5;

  /** About what an open file on an object store has in flight. */
  private static final long REMOTE_FILE_BYTES = 48 << 20;

  Workers forMetadata(boolean remote) {
    return new Workers(pool, remote ? Math.max(threads, REMOTE_MANIFESTS) : threads);
  }

  /** On an object store threads mostly wait, so there are more, as far as memory allows. */
  Workers forData(boolean remote) {
    int most = remote ? REMOTE_FILES_PER_THREAD * threads : threads;
    return new Workers(pool, Math.clamp(budget.limit() / REMOTE_FILE_BYTES, threads, most));
  }
}
