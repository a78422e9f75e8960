package dev.thaw.lookup.bigtable;

import static dev.thaw.lookup.google.GoogleChannel.segment;

import com.google.bigtable.v2.ReadRowsRequest;
import com.google.bigtable.v2.ReadRowsResponse;
import com.google.bigtable.v2.RowSet;
import com.google.protobuf.ByteString;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.KeyIndex;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.google.GoogleChannel;
import dev.thaw.lookup.google.GoogleService;
import dev.thaw.lookup.google.JoinedKey;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.StatusException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Reads a batch with one ReadRows call. */
final class BigtableStore implements Store, Store.Table {
  static final GoogleService SERVICE =
      new GoogleService(
          "bigtable.googleapis.com",
          "https://www.googleapis.com/auth/bigtable.data.readonly",
          "BIGTABLE_EMULATOR_HOST");

  private static final MethodDescriptor<ReadRowsRequest, ReadRowsResponse> READ_ROWS =
      GoogleChannel.method(
          "google.bigtable.v2.Bigtable/ReadRows",
          ReadRowsRequest.getDefaultInstance(),
          ReadRowsResponse.getDefaultInstance());

  private static final int LONGEST_KEY = 4 << 10;

  /** This many of the longest keys fit into a request's 512 KiB. */
  private static final int BATCH = 120;

  private final JoinedKey key;
  private final Cells cells;
  private final ReadRowsRequest template;
  private final Metadata headers;
  private final GoogleChannel channel;

  BigtableStore(Settings settings) {
    String instance =
        "projects/%s/instances/%s"
            .formatted(segment(settings, "project"), segment(settings, "instance"));
    String table = instance + "/tables/" + segment(settings, "table");
    String profile = settings.text("app-profile").orElse("");
    key = JoinedKey.of(settings, settings.flag("binary-key", false) ? Simple.BYTES : Simple.STRING);
    cells = new Cells(settings);
    template =
        ReadRowsRequest.newBuilder()
            .setTableName(table)
            .setAppProfileId(profile)
            .setFilter(cells.filter())
            .build();
    headers =
        GoogleChannel.routing(instance, Map.of("table_name", table, "app_profile_id", profile));
    channel = new GoogleChannel(SERVICE, settings);
  }

  /** Reads an arbitrary key, which fails if the table or the permission is missing. */
  @Override
  public Table describe() throws StatusException, InterruptedException {
    readRows(List.of(ByteString.copyFrom(new byte[1])), (_, _) -> {});
    return this;
  }

  @Override
  public Layout layout() {
    return new Layout(key.parts(), cells.type());
  }

  @Override
  public int batchLimit() {
    return BATCH;
  }

  @Override
  public boolean canHold(Key wanted) {
    int size = key.join(wanted).size();
    return size > 0 && size <= LONGEST_KEY;
  }

  @Override
  public void read(List<Key> keys, Answers answers) throws StatusException, InterruptedException {
    KeyIndex<ByteString> index = new KeyIndex<>(keys, key::join);
    readRows(
        index.distinct(),
        (rowKey, row) -> {
          for (int place : index.of(rowKey)) {
            try {
              answers.accept(place, List.of(cells.decode(row)));
            } catch (ThawException e) {
              answers.reject(place, e);
            }
          }
        });
  }

  @Override
  public void close() {
    channel.close();
  }

  /** There must be a key: with none, Bigtable sends the whole table. */
  private void readRows(Collection<ByteString> keys, BiConsumer<ByteString, List<Cell>> rows)
      throws StatusException, InterruptedException {
    RowMerger merger = new RowMerger(rows);
    ReadRowsRequest request =
        template.toBuilder().setRows(RowSet.newBuilder().addAllRowKeys(keys)).build();
    channel.stream(
        READ_ROWS, headers, request, reply -> reply.getChunksList().forEach(merger::add));
    merger.end();
  }
}
