package dev.thaw.pipeline.lookup;

import static dev.thaw.pipeline.testing.People.delete;
import static dev.thaw.pipeline.testing.People.insert;
import static dev.thaw.pipeline.testing.People.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.Step;
import dev.thaw.pipeline.testing.People;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class LookupStepTest {
  private final LookupSteps steps = new LookupSteps();
  @TempDir Path folder;

  @BeforeEach
  void makeStore() throws Exception {
    try (var db = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("crm.db"));
        var sql = db.createStatement()) {
      sql.execute("CREATE TABLE homes (person INTEGER, city TEXT)");
      sql.execute("INSERT INTO homes VALUES (1, 'Oslo'), (2, 'Rome'), (2, 'Lima')");
    }
  }

  private Step open(String alias, String... more) throws Exception {
    Map<String, String> values =
        new HashMap<>(Map.of("store", "jdbc", "url", "jdbc:sqlite:crm.db", "table", "homes"));
    values.put("on", "person=id");
    for (int i = 0; i < more.length; i += 2) {
      values.put(more[i], more[i + 1]);
    }
    Settings settings = Settings.of(values, folder);
    return steps.open(alias, settings.allowOnly(steps.settings(settings)));
  }

  private List<String> apply(Step opened, Row... rows) throws Exception {
    try (Step step = opened) {
      assertThat(step.schema(People.SCHEMA).names()).containsExactly("id", "name", "home");
      return step.apply(List.of(rows)).stream()
          .map(outcome ->
              switch (outcome) {
                case Outcome.Keep(Row row) -> String.valueOf(row.get("home"));
                case Outcome.Drop _ -> "dropped";
                case Outcome.Reject(String reason) -> reason;
              })
          .toList();
    }
  }

  @Test
  void onlyRowsThatAreAddedAreLookedUp() throws Exception {
    assertThat(
            apply(
                open("home", "columns", "city"),
                insert(1, "Ada"),
                row(Op.UPDATE_BEFORE, 1, "Ada"),
                row(Op.UPDATE_AFTER, 1, "Al"),
                delete(1, "Al"),
                insert(3, "Cy")))
        .containsExactly("{city=Oslo}", "null", "{city=Oslo}", "null", "null");
  }

  @Test
  void missDropsOrFailsAsSetButADeleteGoesOn() throws Exception {
    assertThat(apply(open("home", "miss", "drop"), insert(3, "Cy"), delete(3, "Cy")))
        .containsExactly("dropped", "null");
    assertThat(apply(open("home", "miss", "fail"), insert(3, "Cy"), delete(3, "Cy")))
        .containsExactly("no row matches the key 3", "null");
  }

  @Test
  void severalMatchesAreAnError() throws Exception {
    assertThat(apply(open("home"), insert(2, "Bo"))).containsExactly("2 rows match the key 2");
  }

  @Test
  void keyMayComeFromAnEarlierLookup() throws Exception {
    try (Step first = open("home");
        Step second = open("neighbour", "on", "city=home.city")) {
      var _ = second.schema(first.schema(People.SCHEMA));
      Row once = ((Outcome.Keep) first.apply(List.of(insert(1, "Ada"))).getFirst()).row();
      Row twice = ((Outcome.Keep) second.apply(List.of(once)).getFirst()).row();
      assertThat(twice.get("neighbour")).hasToString("{person=1, city=Oslo}");
    }
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> apply(open("home", "on", "person=di")))
        .hasMessageEndingWith("names di, which is not in the rows. Did you mean id?");
    assertThatThrownBy(() -> apply(open("name"))).hasMessageContaining("another alias");
    assertThatThrownBy(() -> open("home", "on", "person=")).hasMessageContaining("KEY=COLUMN");
    assertThatThrownBy(() -> open("home", "table", "houses")).hasMessageContaining("houses");
  }
}
