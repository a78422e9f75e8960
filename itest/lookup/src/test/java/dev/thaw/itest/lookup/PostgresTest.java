package dev.thaw.itest.lookup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.format.Json;
import dev.thaw.itest.servers.TestPostgres;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupFailure.Kind;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PostgresTest extends SqlContract {
  private TestPostgres server;
  private WireProxy proxy;

  @BeforeAll
  void start() throws Exception {
    server = stoppedAfterAll(new TestPostgres());
    proxy = stoppedAfterAll(new WireProxy(server.port(), new Frontend(), faults));
    createTables(server.url());
  }

  @Override
  Map<String, String> settings(String table) {
    String url = "jdbc:postgresql://" + proxy.address() + "/postgres?sslmode=disable";
    return Map.of("url", url, "user", "thaw", "table", table);
  }

  @Test
  void readsAndMatchesEveryType() throws Exception {
    sql(
        "CREATE SCHEMA shop",
        "CREATE TYPE shop.mood AS ENUM ('sad', 'ok')",
        "CREATE DOMAIN shop.code AS varchar(2)",
        """
        CREATE TABLE shop.kinds AS SELECT true a, 1::int2 b, 2 c, 3::int8 d, 1.5::real e,
          'NaN'::float8 f, 12.50 g, 'ab'::char(4) h, '\\x00ff'::bytea i,
          '00000000-0000-0000-0000-000000000007'::uuid j, '2027-01-31'::date k, '10:15:30.5'::time l,
          '2027-01-31 10:15:30'::timestamp m, '2027-01-31 10:15:30+01'::timestamptz n,
          'ok'::shop.mood o, 'NO'::shop.code p, '1 day'::interval q, '127.0.0.0/8'::cidr r,
          '[1,3)'::int4range s, '{"x": [1.10, null]}'::jsonb t, '{{1,2},{3,NULL}}'::int[] u,
          '{ok}'::shop.mood[] v, ARRAY['2027-01-31 10:15:30Z'::timestamptz] w, NULL::int x
        """);
    String expected =
        """
        [{"a":true,"b":1,"c":2,"d":3,"e":1.5,"f":"NaN","g":12.50,"h":"ab  ","i":"AP8=",\
        "j":"00000000-0000-0000-0000-000000000007","k":"2027-01-31","l":"10:15:30.5",\
        "m":"2027-01-31T10:15:30","n":"2027-01-31T09:15:30Z","o":"ok","p":"NO","q":"1 day",\
        "r":"127.0.0.0/8","s":"[1,3)","t":{"x":[1.10,null]},"u":[[1,2],[3,null]],"v":["ok"],\
        "w":["2027-01-31T10:15:30Z"],"x":null}]\
        """;
    Lookup kinds = open("shop.kinds", "key=a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s");
    Object[] key =
        ("true|1|2|3|1.5|NaN|12.5|ab|AP8=|00000000-0000-0000-0000-000000000007|2027-01-31|10:15:30.5"
                + "|2027-01-31 10:15:30|2027-01-31T09:15:30Z|ok|NO|24 hours|127.0.0.0/8|[1,2]")
            .split("\\|", -1);
    // From its sixth use of a statement, the driver asks for binary values.
    for (int use = 0; use < 8; use++) {
      assertThat(Json.of(rows(kinds, key))).isEqualTo(expected);
    }
    assertThat(rows(open("shop.kinds", "key=p"), "NOT")).isEmpty();
  }

  @Test
  void aKeyThatTheServerRejectsFailsAlone() throws Exception {
    sql("CREATE TABLE hosts AS SELECT '127.0.0.1'::inet address");
    Lookup hosts = unchecked("hosts", "key=address", "concurrency=1");
    var asked =
        Stream.of("127.0.0.2", "127.0.0.3", "nonsense", "127.0.0.1")
            .map(text -> hosts.get(Key.of(text)))
            .toList();
    assertThat(failure(asked.get(2)).kind()).isEqualTo(Kind.BAD_KEY);
    assertThat(asked.get(1).get(60, SECONDS)).isEmpty();
    assertThat(asked.get(3).get(60, SECONDS)).hasSize(1);
  }

  @Test
  void aUserWithNoGrantIsRefusedBeforeAnyKey() throws Exception {
    sql("CREATE USER guest");
    assertRefused(unchecked("people", "user=guest").layout(), "permission denied for table people");
  }

  @Test
  void ridesOutARestart() throws Exception {
    try (TestPostgres other = new TestPostgres()) {
      Lookup databases =
          open("pg_database", "url=" + other.url(), "columns=datname", "key=datname");
      other.stop();
      var rows = databases.get(Key.of("postgres"));
      other.start();
      assertThat(rows.get(60, SECONDS)).hasSize(1);
      assertThat(databases.stats().retries()).isPositive();
    }
  }

  @Test
  void aReadThatTimedOutOnALockDoesNotStayOnTheServer() throws Exception {
    Lookup people = open("people", "timeout=300ms", "deadline=1s");
    Lookup locks = open("pg_locks", "key=granted", "columns=mode");
    sql("BEGIN", "LOCK people");
    try {
      assertThat(failure(people.get(Key.of(1))).kind()).isEqualTo(Kind.UNAVAILABLE);
      people.close();
      for (int wait = 0; wait < 200 && !rows(locks, false).isEmpty(); wait++) {
        Thread.sleep(25);
      }
      assertThat(rows(locks, false)).isEmpty();
    } finally {
      sql("ROLLBACK");
    }
  }

  @Test
  void aMalformedUrlIsNotRepeated() {
    for (String url :
        List.of("jdbc:postgresql://ann:secret@127.0.0.1/db", "jdbc:h2:x;password=secret")) {
      assertThatThrownBy(() -> unchecked("people", "url=" + url))
          .hasMessageStartingWith("The setting url must")
          .hasMessageNotContaining("secret");
    }
  }

  /** "Message Formats" in PostgreSQL's manual. */
  private static final class Frontend implements WireProxy.Protocol {
    @Override
    public byte[] request(DataInputStream in, boolean first) throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(bytes);
      byte type = 'S';
      do {
        if (!first) {
          type = in.readByte();
          out.write(type);
        }
        int length = in.readInt();
        out.writeInt(length);
        out.write(in.readNBytes(length - 4));
      } while ("SQX".indexOf(type) < 0);
      return bytes.toByteArray();
    }

    /** It starts with Parse or Bind, or by closing an old statement. */
    @Override
    public boolean isRead(byte[] request) {
      return "PBC".indexOf(request[0]) >= 0;
    }

    @Override
    public byte[] refusal(Fault fault) {
      String error =
          switch (fault) {
            case DENIED -> "42501\0Mpermission denied";
            case THROTTLED -> "53300\0Msorry, too many clients already";
            default -> "40001\0Mcanceling statement due to conflict with recovery";
          };
      byte[] fields = ("SERROR\0C" + error + "\0\0").getBytes(ISO_8859_1);
      return ByteBuffer.allocate(fields.length + 11)
          .put((byte) 'E')
          .putInt(fields.length + 4)
          .put(fields)
          .put((byte) 'Z')
          .putInt(5)
          .put((byte) 'I')
          .array();
    }
  }
}
