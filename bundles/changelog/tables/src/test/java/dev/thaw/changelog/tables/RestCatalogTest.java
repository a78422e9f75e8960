package dev.thaw.changelog.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.changelog.OpenTable;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RestCatalogTest extends CatalogContract {
  private JdbcCatalog backend;
  private RestServer server;

  @BeforeEach
  void start() throws Exception {
    backend = jdbcCatalog("jdbc:sqlite:" + directory.resolve("catalog.db"));
    server = new RestServer(backend);
  }

  @AfterEach
  void stop() throws Exception {
    server.stop();
    backend.close();
  }

  @Override
  Catalog writer() {
    return backend;
  }

  @Override
  Map<String, String> settings() {
    return Map.of("catalog", server.uri());
  }

  @Test
  void aTokenIsSentAndNeverShown() {
    create();
    server.admits = "Bearer right-token"::equals;
    open("catalog.token", "right-token").close();
    assertThatThrownBy(() -> open("catalog.token", "wrong-token"))
        .hasMessageContaining("Refused Bearer ***")
        .hasNoCause();
    assertThatThrownBy(() -> open("catalog.token", "env:THAW_NO_SUCH_VARIABLE"))
        .hasMessageContaining("THAW_NO_SUCH_VARIABLE, which is not set");
  }

  @Test
  void aFollowerSignsInAgainWhenItsTokenIsRefused() throws InterruptedException {
    Table table = create();
    server.admits = authorization -> authorization.contains("sub=client");
    try (OpenTable open = open("catalog.credential", "client:secret")) {
      int before = server.signIns.get();
      server.admits = _ -> server.signIns.get() > before;
      append(table);
      assertThat(open.refresh()).isTrue();
    }
  }

  @Test
  void requestsAreSignedWithSigV4() {
    create();
    server.admits = authorization -> authorization.startsWith("AWS4-HMAC-SHA256 Credential=key/");
    try (OpenTable open =
        open(
            "catalog.rest.auth.type", "sigv4",
            "catalog.rest.signing-region", "us-east-1",
            "catalog.client.region", "us-east-1",
            "catalog.rest.access-key-id", "key",
            "catalog.rest.secret-access-key", "secret")) {
      assertThat(open.metadata().snapshots()).hasSize(1);
    }
  }

  @Test
  void aFollowerWaitsForACatalogThatIsAway() throws Exception {
    Table table = create();
    try (OpenTable open = open()) {
      server.stop();
      append(table);
      FutureTask<Boolean> refresh = new FutureTask<>(open::refresh);
      Thread.startVirtualThread(refresh);
      assertThatThrownBy(() -> refresh.get(4, TimeUnit.SECONDS))
          .isInstanceOf(TimeoutException.class);
      server.start();
      assertThat(refresh.get()).isTrue();
    }
  }
}
