package dev.thaw.lookup.bigtable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.v2.ReadRowsResponse.CellChunk;
import com.google.protobuf.TextFormat;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What Bigtable may send, and its emulator does not. */
class RowMergerTest {
  private static final String START =
      "row_key: 'r' family_name { value: 'f' } qualifier { value: 'a' } ";

  private final List<String> seen = new ArrayList<>();
  private final RowMerger merger =
      new RowMerger((key, cells) ->
          cells.forEach(cell ->
              seen.add(
                  key.toStringUtf8() + " " + cell.column() + "=" + cell.value().toStringUtf8())));

  @Test
  void joinsASplitCellAndCarriesItsFamilyOn() throws Exception {
    add(
        START + "value: 'on' value_size: 3",
        "value: 'e'",
        "qualifier { value: 'b' } value: 'two' commit_row: true");
    merger.end();
    assertThat(seen).containsExactly("r f:a=one", "r f:b=two");
  }

  @Test
  void aResetDropsTheRowSoFar() throws Exception {
    add(
        START + "value: 'old'",
        "value: 'x' value_size: 9",
        "reset_row: true",
        START + "value: 'new' commit_row: true");
    assertThat(seen).containsExactly("r f:a=new");
  }

  @Test
  void aStreamThatEndsWithinARowIsAFailureAndNoMiss() throws Exception {
    add(START + "value: 'one'");
    assertThatThrownBy(merger::end).hasMessage("UNAVAILABLE: the reply was cut short");
    assertThat(seen).isEmpty();
  }

  private void add(String... chunks) throws TextFormat.ParseException {
    for (String chunk : chunks) {
      merger.add(TextFormat.parse(chunk, CellChunk.class));
    }
  }
}
