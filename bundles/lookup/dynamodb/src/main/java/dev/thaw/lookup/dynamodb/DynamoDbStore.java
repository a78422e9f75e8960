package dev.thaw.lookup.dynamodb;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.lookup.LooseColumns;
import dev.thaw.lookup.Store;
import java.util.List;
import java.util.Set;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** Finds a table's key attributes. */
final class DynamoDbStore implements Store {
  private final Settings settings;
  private final String table;
  private final boolean consistent;
  private final Client client;

  DynamoDbStore(Settings settings) {
    this.settings = settings;
    this.table = settings.required("table");
    this.consistent = settings.flag("consistent", true);
    this.client = new Client(settings);
  }

  @Override
  public Table describe() {
    TableDescription description = description();
    List<String> primary =
        description.keySchema().stream().map(KeySchemaElement::attributeName).toList();
    List<String> names = settings.list("key").isEmpty() ? primary : settings.list("key");
    if (names.size() != primary.size() || !Set.copyOf(names).equals(Set.copyOf(primary))) {
      throw new ThawException(
          "The setting %s must be the key of %s, which is %s."
              .formatted(settings.label("key"), table, String.join(",", primary)));
    }
    List<KeyAttribute> key =
        names.stream().map(name -> KeyAttribute.of(name, description)).toList();
    return new DynamoDbTable(
        client, table, key, new LooseColumns(settings.list("columns")), consistent);
  }

  @Override
  public void close() {
    client.close();
  }

  private TableDescription description() {
    try {
      return client
          .call(dynamo -> dynamo.describeTable(request -> request.tableName(table)))
          .table();
    } catch (ResourceNotFoundException e) {
      throw new ThawException("There is no table " + table + " in this account and region.", e);
    }
  }
}
