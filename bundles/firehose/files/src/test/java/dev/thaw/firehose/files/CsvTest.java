package dev.thaw.firehose.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.firehose.Firehose;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTest {
  private final Folder folder;

  CsvTest(@TempDir Path directory) {
    folder = new Folder(directory);
  }

  /** A slash stands for a line's end. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '\'',
      textBlock =
          """
          a;b;c/x;1,5;2,5/y;3,5;4,5              => {a=x, b=1,5, c=2,5} {a=y, b=3,5, c=4,5}
          "a";"b"/"x,1";"y"                      => {a=x,1, b=y}
          a|b/x, y|z                             => {a=x, y, b=z}
          sep=:/a:b/x:y                          => {a=x, b=y}
          a, b, c/1, "x,y", z                    => {a=1, b=x,y, c=z}
          a, b, c/1,"x,y", z                     => {a=1, b=x,y, c=z}
          Report/Made today//a,b/1,x             => {a=1, b=x}
          Sales, by region/a,b,c/x,y,z/p,q,r     => {a=x, b=y, c=z} {a=p, b=q, c=r}
          Report,,/,,/a,b,c/x,y,z                => {a=x, b=y, c=z}
          By:,me/For:,you//a,b/x,1/y,2           => {a=x, b=1} {a=y, b=2}
          By,me/For,you//a,b,c/x,y,1             => {a=x, b=y, c=1}
          a,b/x,-//y,none/z,4                    => {a=x, b=-} {a=y, b=none} {a=z, b=4}
          a,b/x,//y,none/z,4                     => {a=x, b=null} {a=y, b=none} {a=z, b=4}
          a,b/r,x,y/s,p,q                        => !2 !3
          a,b/x,y,z/p,q,r/v,w                    => !2 !3 {a=v, b=w}
          a/x/y/z/x;y/y;z/x;z                    => {a=x} {a=y} {a=z} {a=x;y} {a=y;z} {a=x;z}
          a/p|q/r|s/t/u|v                        => {a=p|q} {a=r|s} {a=t} {a=u|v}
          Title/a,b/x,y                          => {a=x, b=y}
          Title/a;b;c/x;y;z                      => {a=x, b=y, c=z}
          "Big" sales/a,b/x,1                    => {a=x, b=1}
          Who,,,How/a,b,c,d/x,y,z,1              => {a=x, b=y, c=z, d=1}
          Title/land,2025,2026/no,5,6            => {land=no, 2025=5, 2026=6}
          a,b/x,y//p,q/r,s                       => {a=x, b=y} {a=p, b=q} {a=r, b=s}
          a,b,/x,y,z/p,q,r                       => {a=x, b=y, column_3=z} {a=p, b=q, column_3=r}
          a,b,/x,y,                              => {a=x, b=y}
          ,a/0,5/1,6                             => {column_1=0, a=5} {column_1=1, a=6}
          ,0,1/0,5,6                             => {column_1=0, 0=5, 1=6}
          1,x/2,y                                => {column_1=1, column_2=x} {column_1=2, column_2=y}
          a,a,a_2/x,y,z                          => {a=x, a_3=y, a_2=z}
          a/x/y, z/w                             => {a=x} !3 {a=w}
          a/x;y/z/w                              => {a=x;y} {a=z} {a=w}
          a,b,c/1/2/3                            => {a=1, b=null, c=null} {a=2, b=null, c=null} {a=3, b=null, c=null}
          a,b/1,x,y                              => !2
          a,b/1,"x"y/   /2,z                     => !2 {a=2, b=z}
          a,b/1,"x/2,y/3,"z"                     => !2 {a=2, b=y} {a=3, b=z}
          a,b/1,x/2,"y/3,z                       => {a=1, b=x} !3
          """)
  void findsTheTableAndReadsIt(String text, String expected) throws IOException {
    for (String lineEnd : new String[] {"\n", "\r\n", "\r"}) {
      folder.write("a.csv", text.replace("/", lineEnd));
      assertThat(String.join(" ", folder.read("a.csv"))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          a,"b" c/x,y/p,q      => trim=    => line 1 is faulty
          1,"x" y/2,z/3,w      => trim=    => line 1 is faulty
          a,"b" c/x,y/p,q      => header=1 => line 1: The header is faulty
          a,"b/x,y             => header=1 => line 1: The header is faulty
          "a" ,"b"/1,x         => trim=    => line 1: The header is faulty
          Title//a,b/1,x       => header=2 => line 2: The line that header names is blank
          a/x;y/y;z            => trim=    => header is line 1 or line 2
          a,b/p,q,r/x,y,1      => trim=    => header is line 1 or line 2
          """)
  void aFaultyOrDoubtfulHeaderFails(String text, String setting, String message)
      throws IOException {
    folder.write("a.csv", text.replace("/", "\n"));
    assertThatThrownBy(() -> folder.read("a.csv", setting)).hasMessageContaining(message);
  }

  @Test
  void aFaultyFirstRowIsABadRecord() throws IOException {
    folder.write("a.csv", "1,\"x\" y\n2,z\n");
    assertThat(folder.read("a.csv", "header=none"))
        .containsExactly("!1", "{column_1=2, column_2=z}");
  }

  @Test
  void theFactsCountTheLinesPassedOver() throws IOException {
    folder.write("a.csv", "Report\n,\nBy:,me\n\na,b\nx,1\n");
    try (Firehose firehose = folder.open("a.csv", null)) {
      assertThat(Folder.show(firehose.nextRow())).isEqualTo("{a=x, b=1}");
      assertThat(firehose.facts()).containsEntry("passed over", "2 lines");
    }
  }

  @Test
  void settingsOverruleTheSearch() throws IOException {
    folder.write("a.txt", "a,b c\nd,e f\n1,2 3\n");
    assertThat(folder.read("a.txt", "format=csv", "delimiter=space", "header=2"))
        .containsExactly("{d,e=1,2, f=3}");
    assertThat(folder.read("a.txt", "header=none")).hasSize(3);
    assertThatThrownBy(() -> folder.read("a.txt", "header=9"))
        .hasMessageContaining("before line 9");
  }

  @Test
  void aTsvFileKeepsItsCommasAndEmptyCells() throws IOException {
    folder.write("one.tsv", "place\nOslo, NO\nLima, PE\n");
    folder.write("two.tsv", "a\tb\tc\n\t \"x\" \t\n");
    assertThat(folder.read("one.tsv")).containsExactly("{place=Oslo, NO}", "{place=Lima, PE}");
    assertThat(folder.read("two.tsv")).containsExactly("{a=null, b= \"x\" , c=null}");
  }

  @Test
  void aBadCellMakesABadRecordOfItsRow() throws IOException {
    folder.write("a.csv", "n;day\n1.234,5;31.01.2027\n1.234;01.02.2027\n");
    assertThat(folder.read("a.csv", "types=n=decimal,day=date"))
        .containsExactly("{n=1234.5, day=2027-01-31}", "!3");
  }

  @Test
  void bytesOfAnotherEncodingFailAtTheirLineAfterTheRowsBefore() throws IOException {
    folder.write("a.csv", "a,b\n1,x\n2,é\n".getBytes(ISO_8859_1));
    try (Firehose firehose = folder.open("a.csv", null)) {
      assertThat(Folder.show(firehose.nextRow())).isEqualTo("{a=1, b=x}");
      assertThatThrownBy(firehose::hasMore).hasMessageContainingAll("a.csv, line 3", "encoding");
    }
    assertThat(folder.read("a.csv", "encoding=latin1")).endsWith("{a=2, b=é}");
    folder.write("b.csv", "a,b\n1,x\n".getBytes(UTF_16LE));
    assertThatThrownBy(() -> folder.read("b.csv")).hasMessageContaining("UTF-16LE");
  }

  @Test
  void recordsPastALimitAreRefused() throws IOException {
    folder.write("quote.csv", "a,b\n1,\"x\n" + "2,y\n".repeat(1000));
    assertThatThrownBy(() -> folder.read("quote.csv", "max-record-size=1k"))
        .hasMessageContainingAll("line 2", "max-record-size", "quote");
    folder.write("wide.csv", "a,b,c,d\n");
    assertThatThrownBy(() -> folder.read("wide.csv", "max-columns=3"))
        .hasMessageContaining("max-columns");
  }

  @Test
  void shortRowsUnderAWideHeaderComeInSmallBatches() throws IOException {
    folder.write("a.csv", "c,".repeat(4999) + "c\n" + "x\n".repeat(500));
    assertThat(folder.batches("a.csv", null)).allMatch(batch -> batch.entries().size() < 100);
    assertThat(folder.batches("a.csv", null).stream().mapToInt(b -> b.entries().size()).sum())
        .isEqualTo(500);
  }
}
