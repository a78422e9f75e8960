package dev.thaw.firehose.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.Settings;
import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.records.BatchBuilder;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebeziumTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          {'op':'r','source':{},'before':null,'after':{'id':1,'n':2}}            => [insert {id=1, n=2}]
          {'op':'u','source':{},'before':{'id':1,'n':2},'after':{'id':1,'n':3}}  => [update_before {id=1, n=2}, update_after {id=1, n=3}]
          {'op':'u','source':{},'before':null,'after':{'id':1,'n':3}}            => [update_before {id=1, n=null}, update_after {id=1, n=3}]
          {'op':'d','source':{},'before':{'id':1,'n':3},'after':null}            => [delete {id=1, n=3}]
          {'schema':null,'payload':{'op':'c','source':{},'after':{'id':1}}}      => [insert {id=1}]
          {'schema':null,'payload':{'id':1}}                                     => [insert {id=1}]
          {'schema':null,'payload':null}                                         => []
          {'op':'add','after':1}                                                 => [insert {op=add, after=1}]
          """)
  void eventsBecomeChanges(String value, String expected) {
    assertThat(read("", "{'id':1}", value).entries()).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          {'op':'t','source':{},'after':null}  => truncates
          {'op':'u','after':{'id':1}}          => no object before
          {'id':1}                             => no Debezium event
          """)
  void whatIsNoChangeIsABadRecord(String value, String cause) {
    BadRecord bad = (BadRecord) read("debezium", "text", value).entries().getFirst();
    assertThat(bad.message()).contains(cause);
    assertThat(bad.place()).hasToString("t-0, offset 5");
  }

  @Test
  void theWrapperGivesTypesAndTheRecordKeyTheKey() {
    Batch batch =
        read(
            "",
            "{'schema':{},'payload':{'id':1}}",
            """
            {'schema':{'type':'struct','fields':[{'field':'after','type':'struct','fields':[
              {'field':'id','type':'int32'},
              {'field':'sum','type':'bytes','name':'org.apache.kafka.connect.data.Decimal',
               'parameters':{'scale':'2','connect.decimal.precision':'9'}},
              {'field':'days','type':'array','items':{'type':'int32','name':'io.debezium.time.Date'}},
              {'field':'at','type':'int64','name':'io.debezium.time.MicroTimestamp'}]}]},
             'payload':{'op':'c','source':{},'after':{'id':1,'sum':'BOI=','days':[1,null],'at':-1}}}
            """);
    assertThat(batch.entries())
        .hasToString(
            "[insert {id=1, sum=12.50, days=[1970-01-02, null], at=1969-12-31T23:59:59.999999}]");
    assertThat(batch.schema().key()).containsExactly("id");
    assertThat(batch.schema().fields().get(1).type()).isEqualTo(new Type.Decimal(9, 2));
  }

  private static Batch read(String format, String key, String value) {
    BatchBuilder batch = new BatchBuilder();
    new Messages(KafkaOptions.of(Settings.of(Map.of("topic", "t", "format", format))))
        .add(
            new TopicPartition("t", 0),
            List.of(new ConsumerRecord<>("t", 0, 5, json(key), json(value))),
            batch);
    return batch.build(new Position(""));
  }

  private static byte[] json(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }
}
