package dev.thaw.firehose.kafka;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.BufferedFirehose;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Position;
import dev.thaw.swap.Provided;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Topics of JSON objects or Debezium's events. */
@Component
@Provided(name = "kafka")
public final class KafkaFirehoses implements FirehoseFactory {
  private static final String SCHEME = "kafka://";
  private static final Pattern ADDRESS = Pattern.compile(SCHEME + "([^/@]+)/([-\\w.,]+)");

  @Override
  public List<Setting> settings() {
    return KafkaOptions.SETTINGS;
  }

  @Override
  public Firehose open(Settings settings, @Nullable Position after) throws IOException {
    KafkaOptions options = KafkaOptions.of(settings.allowOnly(settings()));
    Offsets saved = after == null ? new Offsets() : Offsets.parse(after);
    // Kafka finds its classes through the context loader, which the supply's thread inherits.
    Thread thread = Thread.currentThread();
    ClassLoader callers = thread.getContextClassLoader();
    thread.setContextClassLoader(KafkaConsumer.class.getClassLoader());
    try {
      return BufferedFirehose.start("kafka", KafkaSupply.connect(options, saved));
    } finally {
      thread.setContextClassLoader(callers);
    }
  }

  /** What a person types is read up to its current end. */
  @Override
  public Optional<Settings> recognize(String source, Path directory) {
    if (!source.startsWith(SCHEME)) {
      return Optional.empty();
    }
    Matcher address = ADDRESS.matcher(source);
    if (!address.matches()) {
      throw new ThawException("A topic is written kafka://HOST:PORT/TOPIC, with no user name.");
    }
    Map<String, String> settings =
        Map.of(
            KafkaOptions.SERVERS.name(), address.group(1),
            KafkaOptions.TOPIC.name(), address.group(2),
            KafkaOptions.FOLLOW.name(), "false");
    return Optional.of(Settings.of(settings, directory));
  }
}
