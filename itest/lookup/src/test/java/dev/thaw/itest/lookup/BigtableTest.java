package dev.thaw.itest.lookup;

import static com.google.protobuf.ByteString.copyFromUtf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.bigtable.admin.v2.ColumnFamily;
import com.google.bigtable.admin.v2.CreateTableRequest;
import com.google.bigtable.admin.v2.Table;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.protobuf.ByteString;
import com.google.protobuf.Empty;
import dev.thaw.format.Json;
import dev.thaw.itest.servers.LocalServer;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class BigtableTest extends StoreContract {
  private static final String INSTANCE = "projects/p/instances/i";

  private GrpcProxy proxy;
  private long micros;

  @BeforeAll
  void start() throws Exception {
    Path program =
        LocalServer.find(
            "cbtemulator",
            "THAW_BIGTABLE_EMULATOR",
            "/usr/lib/google-cloud-sdk/platform/bigtable-emulator");
    LocalServer emulator =
        stoppedAfterAll(
            LocalServer.start(
                port -> List.of(program.toString(), "-host", "127.0.0.1", "-port", "" + port)));
    proxy = stoppedAfterAll(new GrpcProxy(emulator.port(), "ReadRows", faults));
    for (String table : List.of("people", "visits", "kinds")) {
      proxy.call(
          "google.bigtable.admin.v2.BigtableTableAdmin/CreateTable",
          CreateTableRequest.newBuilder()
              .setParent(INSTANCE)
              .setTableId(table)
              .setTable(
                  Table.newBuilder().putColumnFamilies("f", ColumnFamily.getDefaultInstance()))
              .build(),
          Empty.getDefaultInstance());
    }
    for (int id = 0; id < PEOPLE; id++) {
      put(
          "people",
          copyFromUtf8("" + id),
          Map.of("name", copyFromUtf8("p" + id), "city", copyFromUtf8("Oslo")));
    }
    VISITS.forEach(v ->
        put(
            "visits",
            copyFromUtf8(v.city() + "#" + v.id()),
            Map.of("name", copyFromUtf8(v.name()))));
  }

  @Override
  String store() {
    return "bigtable";
  }

  @Override
  Map<String, String> settings(String table) {
    return Map.of("emulator", proxy.address(), "project", "p", "instance", "i", "table", table);
  }

  @Override
  String column(String name) {
    return "f:" + name;
  }

  @Override
  boolean hasSchema() {
    return false;
  }

  @Test
  void readsTheNewestCellsAsTheirTypesSay() throws Exception {
    ByteString bytes = ByteString.copyFrom(new byte[] {0, -1});
    put("kinds", bytes, Map.of("s", copyFromUtf8("old")));
    put(
        "kinds",
        bytes,
        Map.of(
            "b", bytes,
            "d", ByteString.copyFrom(ByteBuffer.allocate(8).putDouble(1.5).array()),
            "n", ByteString.copyFrom(ByteBuffer.allocate(8).putLong(-7).array()),
            "s", copyFromUtf8("new")));
    Lookup typed = open("kinds", "binary-key=true", "types=f:b=bytes,f:d=double,f:n=long");
    assertThat(Json.of(rows(typed, "AP8=")))
        .isEqualTo("[{\"f:b\":\"AP8=\",\"f:d\":1.5,\"f:n\":-7,\"f:s\":\"new\"}]");
    assertThat(failure(open("kinds", "binary-key=true").get(Key.of("AP8="))))
        .hasMessageFindingMatch("The cell f:[bdn] does not hold a string");
  }

  @Test
  void twoKeysThatJoinToOneRowKeyBothFindIt() throws Exception {
    put("kinds", copyFromUtf8("a#b#c"), Map.of("name", copyFromUtf8("abc")));
    Lookup kinds = unchecked("kinds", "key=x,y");
    var asked = List.of(kinds.get(Key.of("a#b", "c")), kinds.get(Key.of("a", "b#c")));
    assertThat(asked).allMatch(rows -> rows.join().size() == 1);
  }

  private void put(String table, ByteString key, Map<String, ByteString> cells) {
    MutateRowRequest.Builder request =
        MutateRowRequest.newBuilder().setTableName(INSTANCE + "/tables/" + table).setRowKey(key);
    micros += 1_000;
    cells.forEach((name, value) ->
        request
            .addMutationsBuilder()
            .getSetCellBuilder()
            .setFamilyName("f")
            .setColumnQualifier(copyFromUtf8(name))
            .setTimestampMicros(micros)
            .setValue(value));
    proxy.call(
        "google.bigtable.v2.Bigtable/MutateRow", request.build(), Empty.getDefaultInstance());
  }
}
