package dev.thaw.itest.lookup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.thaw.format.Json;
import dev.thaw.itest.servers.LocalServer;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

class DynamoDbTest extends StoreContract {
  private DynamoDbClient owner;
  private WireProxy proxy;

  @BeforeAll
  void start() throws Exception {
    LocalServer moto = stoppedAfterAll(LocalServer.moto());
    proxy = stoppedAfterAll(new WireProxy(moto.port(), new Http(), faults));
    owner =
        stoppedAfterAll(
            DynamoDbClient.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + moto.port()))
                .region(Region.US_EAST_1)
                .credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")))
                .build());
    create(
        "people",
        List.of("id:N"),
        IntStream.range(0, PEOPLE)
            .mapToObj(id ->
                Map.of("id", fromN("" + id), "name", fromS("p" + id), "city", fromS("Oslo"))));
    create(
        "visits",
        List.of("city:S", "id:N"),
        VISITS.stream()
            .map(v ->
                Map.of(
                    "city", fromS(v.city()), "id", fromN("" + v.id()), "name", fromS(v.name()))));
  }

  @Override
  String store() {
    return "dynamodb";
  }

  @Override
  Map<String, String> settings(String table) {
    return Map.of("emulator", proxy.address(), "table", table);
  }

  @Override
  boolean hasSchema() {
    return false;
  }

  @Test
  void readsEveryType() throws Exception {
    SdkBytes bytes = SdkBytes.fromByteArray(new byte[] {0, -1});
    Map<String, AttributeValue> item = new HashMap<>();
    item.put("a", AttributeValue.fromB(bytes));
    item.put("b", AttributeValue.fromBool(true));
    item.put("c", fromN("12345678901234567890.5"));
    item.put("d", AttributeValue.fromL(List.of(fromS("x"), AttributeValue.fromNul(true))));
    item.put("e", AttributeValue.fromM(Map.of("n", fromN("1"))));
    item.put("f", AttributeValue.fromSs(List.of("s")));
    item.put("g", AttributeValue.fromNs(List.of("2")));
    item.put("h", AttributeValue.fromBs(List.of(bytes)));
    create("kinds", List.of("a:B"), Stream.of(item));
    assertThat(Json.of(rows(open("kinds"), "AP8=")))
        .isEqualTo(
            """
            [{"a":"AP8=","b":true,"c":12345678901234567890.5,"d":["x",null],"e":{"n":1},\
            "f":["s"],"g":[2],"h":["AP8="]}]\
            """);
  }

  /** Past 16 MB, a reply lists the rest of its keys as unprocessed. */
  @Test
  void unprocessedKeysAloneAreReadAgain() throws Exception {
    int count = 50;
    AttributeValue large = fromS("x".repeat(390_000));
    create(
        "large",
        List.of("id:N"),
        IntStream.range(0, count).mapToObj(id -> Map.of("id", fromN("" + id), "name", large)));
    Lookup lookup = open("large", "concurrency=1", "timeout=0");
    var asked =
        IntStream.rangeClosed(0, count).mapToObj(id -> lookup.get(Key.of(count - id))).toList();
    assertThat(asked.getFirst().join()).isEmpty();
    assertThat(asked.subList(1, count + 1)).allMatch(rows -> rows.join().size() == 1);
    assertThat(lookup.stats().retries()).isLessThan(count / 2);
  }

  @Test
  void halfOfACompositeKeyIsRefused() {
    assertRefused(
        unchecked("visits", "key=city").layout(), "must be the key of visits, which is city,id");
  }

  private void create(String table, List<String> key, Stream<Map<String, AttributeValue>> items) {
    List<String[]> parts = key.stream().map(part -> part.split(":", -1)).toList();
    owner.createTable(request ->
        request
            .tableName(table)
            .billingMode(BillingMode.PAY_PER_REQUEST)
            .attributeDefinitions(
                parts.stream()
                    .map(p ->
                        AttributeDefinition.builder()
                            .attributeName(p[0])
                            .attributeType(p[1])
                            .build())
                    .toList())
            .keySchema(
                IntStream.range(0, parts.size())
                    .mapToObj(i ->
                        KeySchemaElement.builder()
                            .attributeName(parts.get(i)[0])
                            .keyType(i == 0 ? "HASH" : "RANGE")
                            .build())
                    .toList()));
    items
        .map(item -> WriteRequest.builder().putRequest(put -> put.item(item)).build())
        .gather(Gatherers.windowFixed(25))
        .forEach(batch -> owner.batchWriteItem(write -> write.requestItems(Map.of(table, batch))));
  }

  private static final class Http implements WireProxy.Protocol {
    private static final Pattern LENGTH = Pattern.compile("(?i)content-length: *(\\d+)");

    @Override
    public byte[] request(DataInputStream in, boolean first) throws IOException {
      StringBuilder text = new StringBuilder();
      while (text.indexOf("\r\n\r\n", text.length() - 4) < 0) {
        text.append((char) in.readUnsignedByte());
      }
      Matcher length = LENGTH.matcher(text);
      text.append(
          new String(
              in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0), ISO_8859_1));
      return text.toString().getBytes(ISO_8859_1);
    }

    @Override
    public boolean isRead(byte[] request) {
      return new String(request, ISO_8859_1).contains("DynamoDB_20120810.BatchGetItem");
    }

    @Override
    public byte[] refusal(Fault fault) {
      return switch (fault) {
        case DENIED -> error(400, "AccessDeniedException", "access denied");
        case THROTTLED ->
            error(400, "ProvisionedThroughputExceededException", "throughput exceeded");
        default -> error(503, "ServiceUnavailable", "unavailable");
      };
    }

    private static byte[] error(int status, String type, String message) {
      String body =
          Json.of(Map.of("__type", "com.amazonaws.dynamodb.v20120810#" + type, "message", message));
      return "HTTP/1.1 %d Error\r\nContent-Type: application/x-amz-json-1.0\r\nContent-Length: %d\r\n\r\n%s"
          .formatted(status, body.length(), body)
          .getBytes(ISO_8859_1);
    }
  }
}
