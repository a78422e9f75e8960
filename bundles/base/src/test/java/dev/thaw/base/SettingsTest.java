package dev.thaw.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
  @Test
  void unknownKeySuggestsTheNearestUnderItsFullName() {
    Settings source = Settings.of(Map.of("source.tabel", "t")).under("source.");
    assertThatThrownBy(() -> source.allowOnly(List.of(Setting.of("table", ""))))
        .hasMessage("Unknown setting source.tabel. Did you mean source.table?");
  }

  @Test
  void readsAmountsAndListsAsPeopleWriteThem() {
    Settings settings = Settings.of(Map.of("a", "1.5 S", "b", "64MiB", "c", " x, y ,", "d", "YES"));
    assertThat(settings.duration("a", Duration.ZERO)).hasMillis(1500);
    assertThat(settings.bytes("b", 0)).isEqualTo(64 << 20);
    assertThat(settings.list("c")).containsExactly("x", "y");
    assertThat(settings.flag("d", false)).isTrue();
  }

  @Test
  void badValueNamesItsKeyAndWhatIsExpected() {
    assertThatThrownBy(() -> Settings.of(Map.of("wait", "5")).duration("wait", Duration.ZERO))
        .hasMessage("The setting wait must be a duration such as 250ms, 30s or 2h, not '5'.");
  }

  @Test
  void relativePathsStartAtTheGivenFolder() {
    Path folder = Path.of("etc").toAbsolutePath();
    assertThat(Settings.of(Map.of("p", "a/b"), folder).path("p")).isEqualTo(folder.resolve("a/b"));
  }

  @Test
  void textFormHidesValues() {
    assertThat(Settings.of(Map.of("password", "hunter2")).toString()).doesNotContain("hunter2");
  }
}
