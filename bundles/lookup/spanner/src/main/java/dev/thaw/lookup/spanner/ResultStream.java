package dev.thaw.lookup.spanner;

import com.google.protobuf.ListValue;
import com.google.protobuf.Value;
import com.google.spanner.v1.PartialResultSet;
import com.google.spanner.v1.ResultSetMetadata;
import dev.thaw.lookup.google.GoogleChannel;
import io.grpc.StatusException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes rows of a stream of values, in which one value may span messages (result_set.proto). */
final class ResultStream {
  private final Consumer<List<Value>> rows;
  private @Nullable ResultSetMetadata metadata;
  private List<Value> row = new ArrayList<>();
  private @Nullable Value unfinished;

  ResultStream(Consumer<List<Value>> rows) {
    this.rows = rows;
  }

  void add(PartialResultSet part) {
    if (metadata == null) {
      metadata = part.getMetadata();
    }
    int width = metadata.getRowType().getFieldsCount();
    for (int i = 0; i < part.getValuesCount(); i++) {
      Value value = unfinished == null ? part.getValues(i) : merge(unfinished, part.getValues(i));
      unfinished = part.getChunkedValue() && i == part.getValuesCount() - 1 ? value : null;
      if (unfinished == null) {
        row.add(value);
        if (row.size() == width) {
          rows.accept(row);
          row = new ArrayList<>(width);
        }
      }
    }
  }

  ResultSetMetadata end() throws StatusException {
    if (metadata == null || unfinished != null || !row.isEmpty()) {
      throw GoogleChannel.cutShort();
    }
    return metadata;
  }

  /** Strings are joined. So are lists, and the elements where they meet if those can be split. */
  private static Value merge(Value head, Value tail) {
    if (head.hasStringValue()) {
      return head.toBuilder().setStringValue(head.getStringValue() + tail.getStringValue()).build();
    }
    ListValue.Builder list = head.getListValue().toBuilder();
    List<Value> rest = tail.getListValue().getValuesList();
    int last = list.getValuesCount() - 1;
    if (last >= 0 && !rest.isEmpty() && continues(list.getValues(last), rest.getFirst())) {
      list.setValues(last, merge(list.getValues(last), rest.getFirst()));
      rest = rest.subList(1, rest.size());
    }
    return Value.newBuilder().setListValue(list.addAllValues(rest)).build();
  }

  private static boolean continues(Value head, Value tail) {
    return (head.hasStringValue() || head.hasListValue())
        && head.getKindCase() == tail.getKindCase();
  }
}
