package dev.thaw.itest.bench.changelog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Serves one folder on loopback by S3's calls to head, get and list, each 20 ms late. */
final class ObjectStore implements AutoCloseable {
  static final String FILE_IO = "org.apache.iceberg.aws.s3.S3FileIO";
  static final String ROOT = "s3://bench/table";

  private static final String BUCKET = "/bench";
  private static final String KEYS = "table/";
  private static final String OBJECT = "^" + BUCKET + "/" + KEYS;
  private static final Pattern PREFIX = Pattern.compile("prefix=" + KEYS + "([^&]*)");
  private static final Duration DELAY = Duration.ofMillis(20);
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d*)-(\\d*)");

  private final Path folder;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong requests = new AtomicLong();
  private final AtomicLong sent = new AtomicLong();

  ObjectStore(Path folder) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    this.folder = folder;
    this.server =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext(BUCKET, this::answer);
    server.setExecutor(threads);
    server.start();
  }

  /** Iceberg's properties for a client of this store. */
  Map<String, String> properties() {
    return Map.of(
        "s3.endpoint", "http://127.0.0.1:" + server.getAddress().getPort(),
        "s3.path-style-access", "true",
        "s3.access-key-id", "no-key",
        "s3.secret-access-key", "no-secret",
        "client.region", "us-east-1");
  }

  long requests() {
    return requests.get();
  }

  /** The bytes of all answers so far. */
  long sent() {
    return sent.get();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.incrementAndGet();
      LockSupport.parkNanos(DELAY.toNanos());
      Matcher prefix = PREFIX.matcher(String.valueOf(exchange.getRequestURI().getQuery()));
      Path file = folder.resolve(exchange.getRequestURI().getPath().replaceFirst(OBJECT, ""));
      if (prefix.find()) {
        list(exchange, prefix.group(1));
      } else if (!file.normalize().startsWith(folder) || !Files.isRegularFile(file)) {
        exchange.sendResponseHeaders(404, -1);
      } else if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.getResponseHeaders().set("Content-Length", Long.toString(Files.size(file)));
        exchange.sendResponseHeaders(200, -1);
      } else {
        get(exchange, file);
      }
    }
  }

  private void list(HttpExchange exchange, String prefix) throws IOException {
    StringBuilder xml = new StringBuilder("<ListBucketResult><IsTruncated>false</IsTruncated>");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String key = folder.relativize(file).toString();
        if (key.startsWith(prefix)) {
          xml.append("<Contents><Key>" + KEYS + key + "</Key>");
          xml.append("<Size>" + Files.size(file) + "</Size>");
          xml.append("<LastModified>2027-01-01T00:00:00Z</LastModified></Contents>");
        }
      }
    }
    byte[] body = xml.append("</ListBucketResult>").toString().getBytes(UTF_8);
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
    sent.addAndGet(body.length);
  }

  private void get(HttpExchange exchange, Path file) throws IOException {
    long size = Files.size(file);
    long start = 0;
    long end = size;
    Matcher range = RANGE.matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Range")));
    boolean partial = range.matches();
    if (partial) {
      if (range.group(1).isEmpty()) {
        start = Math.max(0, size - Long.parseLong(range.group(2)));
      } else {
        start = Long.parseLong(range.group(1));
        end = range.group(2).isEmpty() ? size : Math.min(size, Long.parseLong(range.group(2)) + 1);
      }
      String served = "bytes %d-%d/%d".formatted(start, end - 1, size);
      exchange.getResponseHeaders().set("Content-Range", served);
    }
    if (start >= end) {
      exchange.sendResponseHeaders(416, -1);
      return;
    }
    exchange.sendResponseHeaders(partial ? 206 : 200, end - start);
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(start);
      OutputStream out = exchange.getResponseBody();
      byte[] buffer = new byte[1 << 16];
      for (long left = end - start; left > 0; ) {
        int length = in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length));
        sent.addAndGet(length);
        out.write(buffer, 0, length);
        left -= length;
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
