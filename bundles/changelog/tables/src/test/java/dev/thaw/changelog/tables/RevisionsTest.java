package dev.thaw.changelog.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RevisionsTest {
  private static final Instant NOW = Instant.parse("1970-01-05T00:00:00Z");

  /** A snapshot a day. The second was written on its day, and published half a day later. */
  private static final Revisions REVISIONS =
      new Revisions(
          "t",
          TableMetadataParser.fromJson(
              """
              {"format-version":1,"location":"/t","last-updated-ms":259200000,"last-column-id":0,
               "schema":{"type":"struct","fields":[]},"partition-spec":[],"current-snapshot-id":3,
               "refs":{"main":{"snapshot-id":3,"type":"branch"},
                       "audit":{"snapshot-id":2,"type":"branch"},
                       "2027-q1":{"snapshot-id":1,"type":"tag"}},
               "snapshots":[
                {"snapshot-id":1,"timestamp-ms":86400000,"manifest-list":"a"},
                {"snapshot-id":2,"parent-snapshot-id":1,"timestamp-ms":172800000,"manifest-list":"b"},
                {"snapshot-id":3,"parent-snapshot-id":2,"timestamp-ms":259200000,"manifest-list":"c"}],
               "snapshot-log":[{"snapshot-id":1,"timestamp-ms":86400000},
                               {"snapshot-id":2,"timestamp-ms":216000000},
                               {"snapshot-id":3,"timestamp-ms":259200000}]}
              """));

  @ParameterizedTest
  @CsvSource({
    "2, main, 2",
    "2027-q1, main, 1",
    "audit, main, 2",
    "1970-01-04, main, 3",
    "1970-01-04, audit, 2",
    "1970-01-03T01:00, main, 1",
    "1970-01-03T01:00, audit, 2",
    "1970-01-03 23:59:59.999, main, 2",
    "1970-01-04t00:00:00z, main, 3",
    "1970-01-04T00:30+01:00, main, 2",
    "1970-01-03 23:30:00 -0100, main, 3",
    "1970-01-03 23:30:00-01, main, 3",
    "1970-01-04 00:00:00 UTC, main, 3",
    "1970-01-04T00:30+01:00[Europe/Paris], main, 2",
    "2h, main, 3",
    "25h ago, main, 2",
    "2 days ago, main, 1",
    "now, main, 3"
  })
  void aRevisionNamesASnapshot(String revision, String branch, long expected) {
    assertThat(REVISIONS.find(revision, branch, NOW).snapshotId()).isEqualTo(expected);
  }

  @Test
  void aStartBeforeTheFirstCommitIsEverythingUnlessCommitsHaveExpired() {
    assertThat(REVISIONS.start("1w", "main", NOW)).isEmpty();
    assertThat(REVISIONS.start("2d", "main", NOW)).map(Snapshot::snapshotId).contains(1L);
    TableMetadata expired =
        TableMetadata.buildFrom(REVISIONS.metadata()).removeSnapshots(List.of(1L)).build();
    assertThatThrownBy(() -> new Revisions("t", expired).start("1w", "main", NOW))
        .hasMessageContaining("The oldest one kept is 2");
  }

  @Test
  void anErrorSaysWhatThereIs() {
    assertThatThrownBy(() -> REVISIONS.find("99999999999999999999", "main", NOW))
        .hasMessageContaining("The oldest one kept is 1, of 1970-01-02T00:00:00Z.");
    assertThatThrownBy(() -> REVISIONS.find("1w", "main", NOW))
        .hasMessageContaining("as old as 1969-12-29");
    assertThatThrownBy(() -> REVISIONS.find("audti", "main", NOW))
        .hasMessageContaining("Did you mean audit?");
    assertThatThrownBy(() -> REVISIONS.find("1970-02-30", "main", NOW))
        .hasMessageContaining("is not a snapshot id");
    assertThatThrownBy(() -> REVISIONS.find("2h", "dev", NOW))
        .hasMessageContaining("no branch dev");
  }
}
