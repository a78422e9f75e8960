package dev.thaw.lookup.spanner;

import com.google.protobuf.Struct;
import com.google.spanner.v1.ExecuteSqlRequest;
import com.google.spanner.v1.Type;
import com.google.spanner.v1.TypeCode;
import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import io.grpc.StatusException;
import java.util.ArrayList;
import java.util.List;

/** What INFORMATION_SCHEMA says of one table. Spanner's names never differ by letter case alone. */
final class Catalog {
  private static final String OF_TABLE =
      "LOWER(table_schema) = LOWER(@p1) AND LOWER(table_name) = LOWER(@p2)";

  private final Database database;
  private final boolean postgres;
  private final String schema;
  private final String table;

  Catalog(Database database, String qualified) throws StatusException, InterruptedException {
    this.database = database;
    postgres =
        texts(
                database,
                "SELECT option_value FROM information_schema.database_options"
                    + " WHERE option_name = 'database_dialect'")
            .contains("POSTGRESQL");
    int dot = qualified.indexOf('.');
    schema = dot >= 0 ? qualified.substring(0, dot) : postgres ? "public" : "";
    table = qualified.substring(dot + 1);
  }

  /** The columns that can be read, in order. */
  List<String> columns() throws StatusException, InterruptedException {
    List<String> columns =
        names(
            "SELECT column_name FROM information_schema.columns WHERE "
                + OF_TABLE
                + " AND LOWER(spanner_type) NOT LIKE '%tokenlist%' ORDER BY ordinal_position",
            schema,
            table);
    if (columns.isEmpty()) {
      List<String> tables =
          names(
              "SELECT table_name FROM information_schema.tables"
                  + " WHERE LOWER(table_schema) = LOWER(@p1) ORDER BY table_name",
              schema);
      throw new ThawException("There is no table " + table + ". " + Names.suggest(table, tables));
    }
    return columns;
  }

  List<String> primaryKey() throws StatusException, InterruptedException {
    return key("PRIMARY_KEY");
  }

  /** The columns that an index is sorted by. */
  List<String> key(String index) throws StatusException, InterruptedException {
    String name = index.substring(index.indexOf('.') + 1);
    List<String> key =
        names(
            "SELECT column_name FROM information_schema.index_columns WHERE "
                + OF_TABLE
                + " AND LOWER(index_name) = LOWER(@p3) AND ordinal_position IS NOT NULL"
                + " ORDER BY ordinal_position",
            schema,
            table,
            name);
    if (key.isEmpty()) {
      List<String> indexes =
          names(
              "SELECT index_name FROM information_schema.indexes WHERE " + OF_TABLE, schema, table);
      throw new ThawException(
          table + " has no index " + name + ". " + Names.suggest(name, indexes));
    }
    return key;
  }

  private List<String> names(String sql, String... parameters)
      throws StatusException, InterruptedException {
    return texts(database, postgres ? sql.replace("@p", "$") : sql, parameters);
  }

  private static List<String> texts(Database database, String sql, String... parameters)
      throws StatusException, InterruptedException {
    ExecuteSqlRequest.Builder request = ExecuteSqlRequest.newBuilder().setSql(sql);
    Struct.Builder values = request.getParamsBuilder();
    for (int i = 0; i < parameters.length; i++) {
      values.putFields("p" + (i + 1), SpannerValues.encode(parameters[i]));
      request.putParamTypes("p" + (i + 1), Type.newBuilder().setCode(TypeCode.STRING).build());
    }
    List<String> texts = new ArrayList<>();
    database.query(request, row -> texts.add(row.getFirst().getStringValue()));
    return texts;
  }
}
