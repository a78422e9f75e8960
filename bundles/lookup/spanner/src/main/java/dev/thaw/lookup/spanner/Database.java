package dev.thaw.lookup.spanner;

import static dev.thaw.lookup.google.GoogleChannel.method;
import static dev.thaw.lookup.google.GoogleChannel.segment;

import com.google.protobuf.Value;
import com.google.spanner.v1.CreateSessionRequest;
import com.google.spanner.v1.ExecuteSqlRequest;
import com.google.spanner.v1.PartialResultSet;
import com.google.spanner.v1.ReadRequest;
import com.google.spanner.v1.ResultSetMetadata;
import com.google.spanner.v1.Session;
import dev.thaw.base.Settings;
import dev.thaw.lookup.google.GoogleChannel;
import dev.thaw.lookup.google.GoogleService;
import dev.thaw.lookup.google.GrpcFailure;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.StatusException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A database, read through one multiplexed session that is replaced when it is lost or old. */
final class Database implements AutoCloseable {
  static final GoogleService SERVICE =
      new GoogleService(
          "spanner.googleapis.com",
          "https://www.googleapis.com/auth/spanner.data",
          "SPANNER_EMULATOR_HOST");

  private static final String API = "google.spanner.v1.Spanner/";
  private static final PartialResultSet PART = PartialResultSet.getDefaultInstance();
  static final MethodDescriptor<CreateSessionRequest, Session> CREATE_SESSION =
      method(
          API + "CreateSession",
          CreateSessionRequest.getDefaultInstance(),
          Session.getDefaultInstance());
  static final MethodDescriptor<ReadRequest, PartialResultSet> READ =
      method(API + "StreamingRead", ReadRequest.getDefaultInstance(), PART);
  static final MethodDescriptor<ExecuteSqlRequest, PartialResultSet> QUERY =
      method(API + "ExecuteStreamingSql", ExecuteSqlRequest.getDefaultInstance(), PART);

  private static final Duration SESSION_LIFETIME = Duration.ofDays(7);

  private record Held(String name, Metadata headers, long since) {}

  private final String name;
  private final String role;
  private final GoogleChannel channel;
  private final AtomicReference<@Nullable Held> session = new AtomicReference<>();

  Database(Settings settings) {
    name =
        "projects/%s/instances/%s/databases/%s"
            .formatted(
                segment(settings, "project"),
                segment(settings, "instance"),
                segment(settings, "database"));
    role = settings.text("role").orElse("");
    channel = new GoogleChannel(SERVICE, settings);
  }

  ResultSetMetadata read(ReadRequest.Builder request, Consumer<List<Value>> rows)
      throws StatusException, InterruptedException {
    return stream(READ, held -> request.setSession(held).build(), rows);
  }

  void query(ExecuteSqlRequest.Builder request, Consumer<List<Value>> rows)
      throws StatusException, InterruptedException {
    stream(QUERY, held -> request.setSession(held).build(), rows);
  }

  @Override
  public void close() {
    channel.close();
  }

  private <Q> ResultSetMetadata stream(
      MethodDescriptor<Q, PartialResultSet> method,
      Function<String, Q> inSession,
      Consumer<List<Value>> rows)
      throws StatusException, InterruptedException {
    Held held = session();
    try {
      ResultStream results = new ResultStream(rows);
      channel.stream(method, held.headers(), inSession.apply(held.name()), results::add);
      return results.end();
    } catch (StatusException e) {
      if (GrpcFailure.in(e).filter(SpannerClassifier::isLostSession).isPresent()) {
        session.compareAndSet(held, null);
      }
      throw e;
    }
  }

  /** Reads that race here each make a session. That is harmless: Spanner collects the unused. */
  private Held session() throws StatusException, InterruptedException {
    Held held = session.get();
    if (held == null || System.nanoTime() - held.since() > SESSION_LIFETIME.toNanos()) {
      CreateSessionRequest request =
          CreateSessionRequest.newBuilder()
              .setDatabase(name)
              .setSession(Session.newBuilder().setMultiplexed(true).setCreatorRole(role))
              .build();
      String made = channel.call(CREATE_SESSION, routing("database", name), request).getName();
      held = new Held(made, routing("session", made), System.nanoTime());
      session.set(held);
    }
    return held;
  }

  private Metadata routing(String parameter, String value) {
    return GoogleChannel.routing(name, Map.of(parameter, value));
  }
}
