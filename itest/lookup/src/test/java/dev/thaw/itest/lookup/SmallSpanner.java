package dev.thaw.itest.lookup;

import com.google.protobuf.ListValue;
import com.google.protobuf.Message;
import com.google.protobuf.Value;
import com.google.rpc.ResourceInfo;
import com.google.spanner.v1.CreateSessionRequest;
import com.google.spanner.v1.ExecuteSqlRequest;
import com.google.spanner.v1.PartialResultSet;
import com.google.spanner.v1.ReadRequest;
import com.google.spanner.v1.Session;
import com.google.spanner.v1.Type;
import com.google.spanner.v1.TypeCode;
import dev.thaw.lookup.google.GoogleChannel;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Enough of Spanner for point reads, in this process. It splits a value across each two messages.
 */
final class SmallSpanner implements AutoCloseable {
  /** The first {@code keySize} columns are the key. */
  record Table(List<String> columns, List<Type> types, int keySize, List<List<Value>> rows) {}

  private static final String API = "google.spanner.v1.Spanner";

  private final Map<String, Table> tables;
  private final Set<String> sessions = ConcurrentHashMap.newKeySet();
  private final AtomicInteger made = new AtomicInteger();
  private final Server server;
  private volatile ReadRequest lastRead = ReadRequest.getDefaultInstance();

  SmallSpanner(Map<String, Table> tables) throws IOException {
    this.tables = tables;
    ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(API);
    PartialResultSet part = PartialResultSet.getDefaultInstance();
    add(
        service,
        "CreateSession",
        CreateSessionRequest.getDefaultInstance(),
        Session.getDefaultInstance(),
        this::session);
    add(
        service,
        "ExecuteStreamingSql",
        ExecuteSqlRequest.getDefaultInstance(),
        part,
        this::catalog);
    add(service, "StreamingRead", ReadRequest.getDefaultInstance(), part, this::read);
    server = GrpcProxy.onLoopback().addService(service.build()).build().start();
  }

  static Type type(TypeCode code) {
    return Type.newBuilder().setCode(code).build();
  }

  static StatusRuntimeException sessionNotFound() {
    ResourceInfo session =
        ResourceInfo.newBuilder()
            .setResourceType("type.googleapis.com/google.spanner.v1.Session")
            .build();
    return Status.NOT_FOUND
        .withDescription("Session not found")
        .asRuntimeException(GrpcProxy.trailer(session));
  }

  int port() {
    return server.getPort();
  }

  ReadRequest lastRead() {
    return lastRead;
  }

  void forgetSessions() {
    sessions.clear();
  }

  @Override
  public void close() {
    server.shutdownNow();
  }

  private List<Session> session(CreateSessionRequest request) {
    if (!request.getSession().getMultiplexed()) {
      throw Status.INVALID_ARGUMENT
          .withDescription("A plain session runs one read at a time")
          .asRuntimeException();
    }
    String name = request.getDatabase() + "/sessions/" + made.incrementAndGet();
    sessions.add(name);
    return List.of(request.getSession().toBuilder().setName(name).build());
  }

  private List<PartialResultSet> catalog(ExecuteSqlRequest request) {
    Table table =
        tables.get(
            request
                .getParams()
                .getFieldsOrDefault("p2", Value.getDefaultInstance())
                .getStringValue());
    List<String> names = List.of();
    if (table != null) {
      boolean key = request.getSql().contains("index_columns");
      names = table.columns().subList(0, key ? table.keySize() : table.columns().size());
    }
    return stream(
        List.of("name"),
        List.of(type(TypeCode.STRING)),
        names.stream().map(SpannerEmulator::value));
  }

  private List<PartialResultSet> read(ReadRequest request) {
    if (!sessions.contains(request.getSession())) {
      throw sessionNotFound();
    }
    lastRead = request;
    Table table = tables.get(request.getTable());
    List<Integer> places = request.getColumnsList().stream().map(table.columns()::indexOf).toList();
    Set<List<Value>> keys =
        Set.copyOf(
            request.getKeySet().getKeysList().stream().map(ListValue::getValuesList).toList());
    return stream(
        request.getColumnsList(),
        places.stream().map(table.types()::get).toList(),
        table.rows().stream()
            .filter(row -> keys.contains(row.subList(0, table.keySize())))
            .flatMap(row -> places.stream().map(row::get)));
  }

  private static List<PartialResultSet> stream(
      List<String> names, List<Type> types, Stream<Value> values) {
    List<PartialResultSet.Builder> parts = new ArrayList<>(List.of(PartialResultSet.newBuilder()));
    for (int i = 0; i < names.size(); i++) {
      parts
          .getFirst()
          .getMetadataBuilder()
          .getRowTypeBuilder()
          .addFieldsBuilder()
          .setName(names.get(i))
          .setType(types.get(i));
    }
    values.forEach(value -> {
      // The first three, and then every 50th, so that small and large replies both have some.
      if (parts.size() <= 3 || parts.getLast().getValuesCount() == 50) {
        List<Value> halves = halves(value);
        parts.getLast().addValues(halves.getFirst()).setChunkedValue(true);
        parts.add(PartialResultSet.newBuilder().addValues(halves.getLast()));
      } else {
        parts.getLast().addValues(value);
      }
    });
    return parts.stream().map(PartialResultSet.Builder::build).toList();
  }

  /** A list is split within its first element. */
  private static List<Value> halves(Value value) {
    if (value.hasStringValue()) {
      String text = value.getStringValue();
      return Stream.of(text.substring(0, 1), text.substring(1))
          .map(SpannerEmulator::value)
          .toList();
    }
    List<Value> items = new ArrayList<>(value.getListValue().getValuesList());
    List<Value> first = halves(items.getFirst());
    items.set(0, first.getLast());
    return List.of(SpannerEmulator.value(List.of(first.getFirst())), SpannerEmulator.value(items));
  }

  private static <Q extends Message, R extends Message> void add(
      ServerServiceDefinition.Builder service,
      String name,
      Q request,
      R reply,
      Function<Q, List<R>> answer) {
    service.addMethod(
        GoogleChannel.method(API + "/" + name, request, reply),
        ServerCalls.<Q, R>asyncServerStreamingCall((asked, replies) -> {
          try {
            answer.apply(asked).forEach(replies::onNext);
            replies.onCompleted();
          } catch (StatusRuntimeException e) {
            replies.onError(e);
          }
        }));
  }
}
