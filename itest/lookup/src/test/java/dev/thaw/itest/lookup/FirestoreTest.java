package dev.thaw.itest.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.firestore.v1.CommitRequest;
import com.google.firestore.v1.Document;
import com.google.protobuf.Empty;
import com.google.protobuf.TextFormat;
import dev.thaw.format.Json;
import dev.thaw.itest.servers.LocalServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class FirestoreTest extends StoreContract {
  private static final String DATABASE = "projects/p/databases/(default)";

  private GrpcProxy proxy;

  @BeforeAll
  void start() throws Exception {
    Path jar =
        LocalServer.find(
            "cloud-firestore-emulator.jar",
            "THAW_FIRESTORE_EMULATOR",
            "/usr/lib/google-cloud-sdk/platform/cloud-firestore-emulator");
    LocalServer emulator =
        stoppedAfterAll(
            LocalServer.start(port ->
                List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-Duser.language=en",
                    "-cp",
                    jar.toString(),
                    "com.google.cloud.datastore.emulator.firestore.CloudFirestore",
                    "start",
                    "--host=127.0.0.1",
                    "--port=" + port)));
    proxy = stoppedAfterAll(new GrpcProxy(emulator.port(), "BatchGetDocuments", faults));
    CommitRequest.Builder commit = CommitRequest.newBuilder();
    for (int id = 0; id < PEOPLE; id++) {
      add(commit, "people/" + id, text("name", "p" + id) + text("city", "Oslo"));
    }
    for (Visit visit : VISITS) {
      add(commit, "visits/" + visit.city() + "#" + visit.id(), text("name", visit.name()));
    }
    add(commit, "people/1/pets/rex", text("name", "Rex") + text("a.b `c`", "odd"));
    add(
        commit,
        "kinds/all",
        """
        fields { key: "a" value { null_value: NULL_VALUE } }
        fields { key: "b" value { boolean_value: true } }
        fields { key: "c" value { integer_value: 9007199254740993 } }
        fields { key: "d" value { double_value: 1.5 } }
        fields { key: "e" value { timestamp_value { seconds: 1 } } }
        fields { key: "f" value { bytes_value: "\\000\\377" } }
        fields { key: "g" value { reference_value: "projects/p/databases/(default)/documents/people/1" } }
        fields { key: "h" value { geo_point_value { latitude: 59.5 longitude: 10.5 } } }
        fields { key: "i" value { array_value { values { integer_value: 1 } values { null_value: NULL_VALUE } } } }
        fields { key: "j" value { map_value { fields { key: "k" value { string_value: "v" } } } } }
        """);
    proxy.call(
        "google.firestore.v1.Firestore/Commit",
        commit.setDatabase(DATABASE).build(),
        Empty.getDefaultInstance());
  }

  @Override
  String store() {
    return "firestore";
  }

  @Override
  Map<String, String> settings(String table) {
    return Map.of("emulator", proxy.address(), "project", "p", "collection", table);
  }

  @Override
  boolean hasSchema() {
    return false;
  }

  @Test
  void readsEveryType() throws Exception {
    assertThat(Json.of(rows(open("kinds"), "all")))
        .isEqualTo(
            """
            [{"a":null,"b":true,"c":9007199254740993,"d":1.5,"e":"1970-01-01T00:00:01Z","f":"AP8=",\
            "g":"projects/p/databases/(default)/documents/people/1",\
            "h":{"latitude":59.5,"longitude":10.5},"i":[1,null],"j":{"k":"v"}}]\
            """);
  }

  @Test
  void aKeyCannotReachIntoASubcollectionButTheSettingCan() throws Exception {
    assertThat(names(open("people"), "1/pets/rex")).isEmpty();
    assertThat(rows(open("people/1/pets", "columns=a.b `c`"), "rex"))
        .containsExactly(Map.of("a.b `c`", "odd"));
  }

  private static String text(String name, String value) {
    return "fields { key: '%s' value { string_value: '%s' } }".formatted(name, value);
  }

  private static void add(CommitRequest.Builder commit, String path, String fields)
      throws Exception {
    Document document = TextFormat.parse(fields, Document.class);
    commit
        .addWritesBuilder()
        .setUpdate(document.toBuilder().setName(DATABASE + "/documents/" + path));
  }
}
