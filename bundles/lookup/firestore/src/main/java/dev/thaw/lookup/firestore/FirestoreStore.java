package dev.thaw.lookup.firestore;

import static dev.thaw.lookup.google.GoogleChannel.method;
import static dev.thaw.lookup.google.GoogleChannel.segment;

import com.google.firestore.v1.BatchGetDocumentsRequest;
import com.google.firestore.v1.BatchGetDocumentsResponse;
import com.google.firestore.v1.DocumentMask;
import com.google.firestore.v1.ListDocumentsRequest;
import com.google.firestore.v1.ListDocumentsResponse;
import com.google.protobuf.ByteString;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.KeyIndex;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.LooseColumns;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.google.GoogleChannel;
import dev.thaw.lookup.google.GoogleService;
import dev.thaw.lookup.google.JoinedKey;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a batch with one BatchGetDocuments call. */
final class FirestoreStore implements Store, Store.Table {
  static final GoogleService SERVICE =
      new GoogleService(
          "firestore.googleapis.com",
          "https://www.googleapis.com/auth/datastore",
          "FIRESTORE_EMULATOR_HOST");

  private static final MethodDescriptor<BatchGetDocumentsRequest, BatchGetDocumentsResponse> GET =
      method(
          "google.firestore.v1.Firestore/BatchGetDocuments",
          BatchGetDocumentsRequest.getDefaultInstance(),
          BatchGetDocumentsResponse.getDefaultInstance());
  private static final MethodDescriptor<ListDocumentsRequest, ListDocumentsResponse> LIST =
      method(
          "google.firestore.v1.Firestore/ListDocuments",
          ListDocumentsRequest.getDefaultInstance(),
          ListDocumentsResponse.getDefaultInstance());

  private static final int BATCH = 300;
  private static final int LONGEST_ID = 1_500;

  /** Firestore's rules for an id. A slash would reach into another collection. */
  private static final Pattern NO_ID = Pattern.compile("(?s)|\\.|\\.\\.|__.*__|.*[/\\x00].*");

  private final String database;
  private final String collection;
  private final JoinedKey key;
  private final LooseColumns columns;
  private final Metadata headers;
  private final GoogleChannel channel;

  FirestoreStore(Settings settings) {
    database =
        "projects/%s/databases/%s"
            .formatted(
                segment(settings, "project"),
                settings.text("database").isEmpty() ? "(default)" : segment(settings, "database"));
    collection = settings.required("collection");
    if (!collection.matches("[^/]+(/[^/]+/[^/]+)*")) {
      throw new ThawException(
          "The setting %s must be a path such as users or shops/7/orders, not '%s'."
              .formatted(settings.label("collection"), collection));
    }
    key = JoinedKey.of(settings, Simple.STRING);
    columns = new LooseColumns(settings.list("columns"));
    headers = GoogleChannel.routing(database, Map.of("database", database));
    channel = new GoogleChannel(SERVICE, settings);
    if (channel.isEmulated()) {
      // The emulator's fixed word for a server's client, to which security rules do not apply.
      headers.put(GoogleChannel.header("authorization"), "Bearer owner");
    }
  }

  /** A collection exists only by its documents, so a mistyped one would miss every key. */
  @Override
  public Table describe() throws StatusException, InterruptedException {
    String path = database + "/documents/" + collection;
    int last = path.lastIndexOf('/');
    ListDocumentsRequest request =
        ListDocumentsRequest.newBuilder()
            .setParent(path.substring(0, last))
            .setCollectionId(path.substring(last + 1))
            .setPageSize(1)
            .setMask(DocumentMask.newBuilder().addFieldPaths("__name__"))
            .build();
    try {
      ListDocumentsResponse first = channel.call(LIST, headers, request);
      if (first.getDocumentsCount() == 0 && first.getNextPageToken().isEmpty()) {
        throw new ThawException("There is no collection " + collection + ", or it is empty.");
      }
    } catch (StatusException e) {
      if (e.getStatus().getCode() != Status.Code.PERMISSION_DENIED) {
        throw e;
      }
      // One who may not list might still get.
      channel.stream(GET, headers, request(Set.of(path + "/-")), _ -> {});
    }
    return this;
  }

  @Override
  public Layout layout() {
    return new Layout(key.parts(), columns.type(_ -> Simple.ANY));
  }

  @Override
  public int batchLimit() {
    return BATCH;
  }

  @Override
  public boolean canHold(Key wanted) {
    ByteString id = key.join(wanted);
    return id.size() <= LONGEST_ID && !NO_ID.matcher(id.toStringUtf8()).matches();
  }

  /** Each document is reported as found or missing. Silence about one is a failure. */
  @Override
  public void read(List<Key> keys, Answers answers) throws StatusException, InterruptedException {
    KeyIndex<String> index = new KeyIndex<>(keys, this::path);
    Set<String> open = new HashSet<>(index.distinct());
    channel.stream(
        GET,
        headers,
        request(index.distinct()),
        reply -> {
          if (reply.hasFound() || reply.hasMissing()) {
            String name = reply.hasFound() ? reply.getFound().getName() : reply.getMissing();
            open.remove(name);
            for (int place : index.of(name)) {
              answers.accept(place, rows(reply));
            }
          }
        });
    if (!open.isEmpty()) {
      throw GoogleChannel.cutShort();
    }
  }

  @Override
  public void close() {
    channel.close();
  }

  private BatchGetDocumentsRequest request(Set<String> names) {
    BatchGetDocumentsRequest.Builder request =
        BatchGetDocumentsRequest.newBuilder().setDatabase(database).addAllDocuments(names);
    columns.chosen().forEach(field -> request.getMaskBuilder().addFieldPaths(quote(field)));
    return request.build();
  }

  private List<Map<String, @Nullable Object>> rows(BatchGetDocumentsResponse reply) {
    if (!reply.hasFound()) {
      return List.of();
    }
    return List.of(columns.row(reply.getFound().getFieldsMap(), FirestoreValues::plain));
  }

  private String path(Key wanted) {
    return database + "/documents/" + collection + "/" + key.join(wanted).toStringUtf8();
  }

  private static String quote(String field) {
    return '`' + field.replace("\\", "\\\\").replace("`", "\\`") + '`';
  }
}
