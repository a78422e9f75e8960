package dev.thaw.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.pipeline.PipelineStatus.State;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import javax.management.StandardMBean;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.Test;

class OperationsTest {
  private final Map<String, PipelineFigures> pipelines = new HashMap<>();
  private final ThawMXBean figures =
      new ThawMXBean() {
        @Override
        public Map<String, PipelineFigures> getPipelines() {
          return pipelines;
        }

        @Override
        public Map<String, StoreFigures> getStores() {
          StoreFigures one = new StoreFigures(10, 0, 0, 0, 2, 1, 0.001, 0.02, "");
          return Map.of("jdbc", one.plus(one));
        }
      };

  @Test
  void metricsKeepAnErrorInsideItsLabel() throws Exception {
    runs(State.RETRYING, "no \"db\"\nup 1");
    assertThat(get("/metrics").body().lines())
        .contains(
            "# TYPE thaw_pipeline_rows_written_total counter",
            "thaw_pipeline_rows_written_total{pipeline=\"orders\"} 6",
            "thaw_store_lookups_total{store=\"jdbc\"} 20",
            "thaw_store_p99_seconds{store=\"jdbc\"} 0.02",
            "thaw_pipeline_lag_seconds{pipeline=\"orders\"} 1.5",
            "thaw_pipeline_state{pipeline=\"orders\",state=\"retrying\"} 1",
            "thaw_pipeline_last_error{pipeline=\"orders\",last_error=\"no \\\"db\\\"\\nup 1\"} 1");
  }

  @Test
  void onlyAFailedPipelineIsUnhealthy() throws Exception {
    runs(State.RETRYING, "away");
    assertThat(get("/health").statusCode()).isEqualTo(200);
    runs(State.FAILED, "no such table");
    HttpResponse<String> health = get("/health");
    assertThat(health.statusCode()).isEqualTo(503);
    assertThat(health.body()).isEqualTo("failed\norders: failed no such table\n");
  }

  @Test
  void jmxCarriesTheFiguresAsOpenTypes() throws Exception {
    runs(State.RUNNING, "earlier");
    TabularData all =
        (TabularData) new StandardMBean(figures, ThawMXBean.class, true).getAttribute("Pipelines");
    CompositeData orders = (CompositeData) all.get(new Object[] {"orders"}).get("value");
    assertThat(orders.getAll(new String[] {"state", "rowsRead", "swaps", "lastError"}))
        .containsExactly("RUNNING", 7L, 1L, "earlier");
  }

  private HttpResponse<String> get(String path) throws Exception {
    Endpoint endpoint = new Endpoint("127.0.0.1", 0, figures);
    try (HttpClient client = HttpClient.newHttpClient()) {
      URI uri = URI.create("http://127.0.0.1:" + endpoint.address().getPort() + path);
      return client.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
    } finally {
      endpoint.close();
    }
  }

  private void runs(State state, String error) {
    pipelines.put(
        "orders", new PipelineFigures(state, error, "", 1.5, 0, 7, 6, 5, 4, 3, 2, 1, error));
  }
}
