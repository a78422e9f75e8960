package dev.thaw.operations;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.osgi.service.component.annotations.ConfigurationPolicy.REQUIRE;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.thaw.base.ThawException;
import dev.thaw.pipeline.PipelineStatus.State;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code /metrics} and {@code /health}. Nothing listens until it is configured. */
@Component(configurationPid = "dev.thaw.operations", configurationPolicy = REQUIRE)
@Designate(ocd = Endpoint.Config.class)
public final class Endpoint {
  private static final Logger LOG = LoggerFactory.getLogger(Endpoint.class);
  private static final String TEXT = "text/plain; charset=utf-8";

  @ObjectClassDefinition(name = "Thaw metrics and health")
  public @interface Config {
    @AttributeDefinition(description = "The port to listen on.")
    int port() default 9464;

    @AttributeDefinition(description = "The address to listen on. There is no authentication.")
    String host() default "127.0.0.1";
  }

  private final ThawMXBean figures;
  private final HttpServer server;

  @Activate
  public Endpoint(Config config, @Reference ThawMXBean figures) {
    this(config.host(), config.port(), figures);
  }

  Endpoint(String host, int port, ThawMXBean figures) {
    this.figures = figures;
    try {
      server = HttpServer.create(new InetSocketAddress(host, port), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw ThawException.because("Cannot serve metrics at " + host + ":" + port, e);
    }
    server.createContext("/", this::answer);
    server.setExecutor(Thread::startVirtualThread);
    server.start();
    LOG.info("Serving /metrics and /health at {}:{}", host, address().getPort());
  }

  InetSocketAddress address() {
    return server.getAddress();
  }

  @Deactivate
  void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!exchange.getRequestMethod().matches("GET|HEAD")) {
        exchange.getResponseHeaders().set("Allow", "GET, HEAD");
        send(exchange, HTTP_BAD_METHOD, TEXT, "Use GET.\n");
        return;
      }
      switch (exchange.getRequestURI().getPath()) {
        case "/metrics" -> send(exchange, HTTP_OK, Prometheus.CONTENT_TYPE, Prometheus.of(figures));
        case "/health" -> health(exchange);
        default -> send(exchange, HTTP_NOT_FOUND, TEXT, "There are /metrics and /health.\n");
      }
    }
  }

  /** A pipeline that waits out an outage is healthy: a restart would not help it. */
  private void health(HttpExchange exchange) throws IOException {
    Map<String, PipelineFigures> pipelines = figures.getPipelines();
    boolean failed = pipelines.values().stream().anyMatch(p -> p.state() == State.FAILED);
    StringBuilder text = new StringBuilder(failed ? "failed\n" : "ok\n");
    pipelines.forEach((name, p) ->
        text.append((name + ": " + Prometheus.name(p.state()) + " " + p.reason()).strip() + "\n"));
    send(exchange, failed ? HTTP_UNAVAILABLE : HTTP_OK, TEXT, text.toString());
  }

  private static void send(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type);
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
