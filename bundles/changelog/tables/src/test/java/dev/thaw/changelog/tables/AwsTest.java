package dev.thaw.changelog.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.changelog.OpenTable;
import dev.thaw.itest.servers.LocalServer;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.aws.glue.GlueCatalog;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.rest.credentials.ImmutableCredential;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;

/** Glue and S3, as moto serves them on loopback. */
class AwsTest extends CatalogContract {
  private static LocalServer moto;
  private static Map<String, String> aws;
  private static GlueCatalog glue;
  private static S3FileIO s3;

  /** Keeps the SDK from looking for real ones. */
  public static final class MadeUpCredentials implements AwsCredentialsProvider {
    public static MadeUpCredentials create() {
      return new MadeUpCredentials();
    }

    @Override
    public AwsCredentials resolveCredentials() {
      return AwsBasicCredentials.create("testing", "testing");
    }
  }

  @BeforeAll
  static void start() throws Exception {
    moto = LocalServer.moto();
    String endpoint = "http://127.0.0.1:" + moto.port();
    aws =
        Map.of(
            "s3.endpoint",
            endpoint,
            "glue.endpoint",
            endpoint,
            "client.region",
            "us-east-1",
            "client.credentials-provider",
            MadeUpCredentials.class.getName(),
            "warehouse",
            "s3://bucket/warehouse");
    s3 = new S3FileIO();
    s3.initialize(aws);
    s3.client().createBucket(bucket -> bucket.bucket("bucket"));
    glue = new GlueCatalog();
    glue.initialize("writer", aws);
    glue.createNamespace(Namespace.of("db"));
  }

  @AfterAll
  static void stop() throws IOException {
    if (moto != null) {
      glue.close();
      s3.close();
      moto.close();
    }
  }

  @Override
  Catalog writer() {
    return glue;
  }

  @Override
  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>(Map.of("catalog", "glue"));
    aws.forEach((key, value) -> settings.put("catalog." + key, value));
    return settings;
  }

  private static void upload(Path folder, String location) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (OutputStream out =
            s3.newOutputFile(location + "/" + folder.relativize(file)).createOrOverwrite()) {
          Files.copy(file, out);
        }
      }
    }
  }

  @Test
  void aTableThatWasUploadedIsReadAndFollowedByItsLocation() throws Exception {
    TestTable table = TestTable.create(directory.resolve("t")).insert(1, 2);
    upload(table.path(), "s3://bucket/uploaded");
    try (OpenTable open = open("catalog", "", "table", "s3a://bucket/uploaded/")) {
      assertThat(open.refresh()).isFalse();
      upload(table.deleteByKey(1).path(), "s3://bucket/uploaded");
      assertThat(open.refresh()).isTrue();
      assertThat(IcebergGenerics.read(open.table()).build()).hasSize(1);
      try (SeekableInputStream in =
          open.io().newInputFile(table.dataFiles().getFirst()).newStream()) {
        assertThat(in).isInstanceOf(RangeReadable.class);
      }
    }
    assertThatThrownBy(() -> open("catalog", "", "table", "s3://bucket/absent"))
        .hasMessageContaining("There is no table at s3://bucket/absent");
  }

  @Test
  void aTableOfACatalogIsFollowedByItsLocation() throws InterruptedException {
    Table table = create();
    try (OpenTable open = open("catalog", "", "table", table.location())) {
      assertThat(open.refresh()).isFalse();
      long second = append(table);
      assertThat(open.refresh()).isTrue();
      assertThat(open.metadata().currentSnapshot().snapshotId()).isEqualTo(second);
    }
  }

  /** moto takes any credentials, so each one vended is good for an endpoint that then closes. */
  @Test
  void aReaderOutlivesItsVendedCredentials() throws Exception {
    String file = create().currentSnapshot().manifestListLocation();
    RestServer server = new RestServer(glue);
    AtomicInteger vended = new AtomicInteger();
    String closed = "http://127.0.0.1:" + LocalServer.freePort();
    server.amend =
        response ->
            LoadTableResponse.builder()
                .withTableMetadata(response.tableMetadata())
                .addCredential(
                    ImmutableCredential.builder()
                        .prefix("s3://bucket")
                        .putConfig(
                            "s3.endpoint",
                            vended.incrementAndGet() == 1 ? closed : aws.get("s3.endpoint"))
                        .putConfig("s3.access-key-id", "key" + vended)
                        .putConfig("s3.secret-access-key", "secret")
                        .putConfig("s3.session-token", "token")
                        .putConfig(
                            "s3.session-token-expires-at-ms",
                            Long.toString(System.currentTimeMillis() + 2_000))
                        .build())
                .build();
    try (OpenTable open = open("catalog", server.uri(), "catalog.s3.endpoint", closed)) {
      assertThat(open.io().newInputFile(file)).isNotNull();
      Thread.sleep(1_100);
      assertThat(open.io().newInputFile(file).exists()).isTrue();
    } finally {
      server.stop();
    }
  }
}
