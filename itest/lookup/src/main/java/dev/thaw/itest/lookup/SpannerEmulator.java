package dev.thaw.itest.lookup;

import com.google.longrunning.GetOperationRequest;
import com.google.longrunning.Operation;
import com.google.protobuf.Empty;
import com.google.protobuf.ListValue;
import com.google.protobuf.Message;
import com.google.protobuf.Value;
import com.google.spanner.admin.database.v1.CreateDatabaseRequest;
import com.google.spanner.admin.database.v1.DatabaseDialect;
import com.google.spanner.admin.database.v1.UpdateDatabaseDdlRequest;
import com.google.spanner.admin.instance.v1.CreateInstanceRequest;
import com.google.spanner.v1.CommitRequest;
import com.google.spanner.v1.CreateSessionRequest;
import com.google.spanner.v1.Mutation;
import com.google.spanner.v1.Session;
import dev.thaw.base.Settings;
import dev.thaw.itest.servers.LocalServer;
import dev.thaw.lookup.google.GoogleChannel;
import dev.thaw.lookup.google.GoogleService;
import io.grpc.Metadata;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Spanner's emulator, with the project "p" and the instance "test". */
public final class SpannerEmulator implements AutoCloseable {
  private static final String INSTANCE = "projects/p/instances/test";
  private static final String ADMIN = "google.spanner.admin.database.v1.DatabaseAdmin/";

  private final LocalServer server;
  private final GoogleChannel channel;

  public SpannerEmulator() throws IOException, InterruptedException, StatusException {
    Path program =
        LocalServer.find(
            "emulator_main",
            "THAW_SPANNER_EMULATOR",
            "/usr/lib/google-cloud-sdk/bin/cloud_spanner_emulator");
    server =
        LocalServer.start(port -> List.of(program.toString(), "--host_port", "127.0.0.1:" + port));
    channel =
        new GoogleChannel(
            new GoogleService("", "", ""), Settings.of(Map.of("emulator", "127.0.0.1:" + port())));
    CreateInstanceRequest.Builder instance =
        CreateInstanceRequest.newBuilder().setParent("projects/p").setInstanceId("test");
    instance.getInstanceBuilder().setConfig("emulator-config").setNodeCount(1);
    operate("google.spanner.admin.instance.v1.InstanceAdmin/CreateInstance", instance.build());
  }

  public int port() {
    return server.port();
  }

  public void create(String database, boolean postgres, String... statements)
      throws StatusException, InterruptedException {
    operate(
        ADMIN + "CreateDatabase",
        CreateDatabaseRequest.newBuilder()
            .setParent(INSTANCE)
            .setCreateStatement("CREATE DATABASE " + database)
            .setDatabaseDialect(
                postgres ? DatabaseDialect.POSTGRESQL : DatabaseDialect.GOOGLE_STANDARD_SQL)
            .build());
    operate(
        ADMIN + "UpdateDatabaseDdl",
        UpdateDatabaseDdlRequest.newBuilder()
            .setDatabase(INSTANCE + "/databases/" + database)
            .addAllStatements(List.of(statements))
            .build());
  }

  /** Inserts rows whose values are as Spanner encodes them: most are strings. */
  public void insert(String database, String table, List<String> columns, Stream<List<?>> rows)
      throws StatusException, InterruptedException {
    CreateSessionRequest session =
        CreateSessionRequest.newBuilder().setDatabase(INSTANCE + "/databases/" + database).build();
    CommitRequest.Builder commit =
        CommitRequest.newBuilder()
            .setSession(
                call(
                        "google.spanner.v1.Spanner/CreateSession",
                        session,
                        Session.getDefaultInstance())
                    .getName());
    commit.getSingleUseTransactionBuilder().getReadWriteBuilder();
    Mutation.Write.Builder write =
        commit.addMutationsBuilder().getInsertBuilder().setTable(table).addAllColumns(columns);
    rows.forEach(row -> write.addValues(value(row).getListValue()));
    call("google.spanner.v1.Spanner/Commit", commit.build(), Empty.getDefaultInstance());
  }

  static Value value(Object plain) {
    Value.Builder value = Value.newBuilder();
    return (switch (plain) {
          case Value encoded -> encoded.toBuilder();
          case Boolean flag -> value.setBoolValue(flag);
          case Double number -> value.setNumberValue(number);
          case List<?> items ->
              value.setListValue(
                  ListValue.newBuilder()
                      .addAllValues(items.stream().map(SpannerEmulator::value).toList()));
          default -> value.setStringValue(plain.toString());
        })
        .build();
  }

  @Override
  public void close() {
    channel.close();
    server.close();
  }

  private void operate(String method, Message request)
      throws StatusException, InterruptedException {
    Operation operation = call(method, request, Operation.getDefaultInstance());
    while (!operation.getDone()) {
      GetOperationRequest again =
          GetOperationRequest.newBuilder().setName(operation.getName()).build();
      operation = call("google.longrunning.Operations/GetOperation", again, operation);
    }
    if (operation.hasError()) {
      throw new IllegalStateException(operation.getError().getMessage());
    }
  }

  private <R extends Message> R call(String method, Message request, R reply)
      throws StatusException, InterruptedException {
    return channel.call(GoogleChannel.method(method, request, reply), new Metadata(), request);
  }
}
