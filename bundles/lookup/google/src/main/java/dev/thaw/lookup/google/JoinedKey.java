package dev.thaw.lookup.google;

import com.google.protobuf.ByteString;
import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.lookup.Key;
import java.util.List;

/** The key of a store that has one string for it, into which the parts of a key are joined. */
public record JoinedKey(List<Field> parts, ByteString separator) {
  public static final Setting KEY =
      Setting.shaping("key", "Names for the parts of a key, with commas. Default: one part.");
  public static final Setting SEPARATOR =
      Setting.shaping("separator", "What is between the parts of a key. Default: #.");

  /** A key whose parts are all text, or all bytes. */
  public static JoinedKey of(Settings settings, Type type) {
    List<String> names = settings.list(KEY.name());
    return new JoinedKey(
        (names.isEmpty() ? List.of("key") : names).stream().map(n -> Field.of(n, type)).toList(),
        ByteString.copyFromUtf8(settings.text(SEPARATOR.name()).orElse("#")));
  }

  public ByteString join(Key key) {
    ByteString joined = ByteString.EMPTY;
    for (int i = 0; i < key.size(); i++) {
      ByteString part =
          key.get(i) instanceof byte[] bytes
              ? ByteString.copyFrom(bytes)
              : ByteString.copyFromUtf8(String.valueOf(key.get(i)));
      joined = i == 0 ? part : joined.concat(separator).concat(part);
    }
    return joined;
  }
}
