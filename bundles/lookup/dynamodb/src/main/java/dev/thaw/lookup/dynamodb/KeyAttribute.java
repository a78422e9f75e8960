package dev.thaw.lookup.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.firehose.Type.Simple;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/**
 * A partition key or a sort key.
 *
 * @param longest the most bytes that it can have
 */
record KeyAttribute(String name, Simple type, int longest) {
  private static final int MOST_DIGITS = 38;
  private static final int LEAST_EXPONENT = -130;
  private static final int GREATEST_EXPONENT = 125;

  static KeyAttribute of(String name, TableDescription table) {
    Simple type =
        switch (table.attributeDefinitions().stream()
            .filter(attribute -> attribute.attributeName().equals(name))
            .findFirst()
            .orElseThrow()
            .attributeType()) {
          case N -> Simple.NUMBER;
          case B -> Simple.BYTES;
          default -> Simple.STRING;
        };
    boolean partition =
        table.keySchema().stream()
            .anyMatch(part -> part.attributeName().equals(name) && part.keyType() == KeyType.HASH);
    return new KeyAttribute(name, type, partition ? 2_048 : 1_024);
  }

  /** DynamoDB fails a whole batch for one value that a key cannot have. */
  boolean canHold(@Nullable Object part) {
    return switch (part) {
      case String text -> canHold(text.getBytes(UTF_8));
      case byte[] bytes -> bytes.length > 0 && bytes.length <= longest;
      case BigDecimal number -> {
        int exponent = number.precision() - number.scale() - 1;
        yield number.precision() <= MOST_DIGITS
            && exponent >= LEAST_EXPONENT
            && exponent <= GREATEST_EXPONENT;
      }
      case null, default -> false;
    };
  }

  static AttributeValue encode(@Nullable Object part) {
    return switch (part) {
      case byte[] bytes -> AttributeValue.fromB(SdkBytes.fromByteArray(bytes));
      case BigDecimal number -> AttributeValue.fromN(number.toPlainString());
      case null, default -> AttributeValue.fromS(String.valueOf(part));
    };
  }
}
