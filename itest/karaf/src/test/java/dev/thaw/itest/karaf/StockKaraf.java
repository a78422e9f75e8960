package dev.thaw.itest.karaf;

import static org.ops4j.pax.exam.CoreOptions.systemProperty;
import static org.ops4j.pax.exam.CoreOptions.vmOptions;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.configureConsole;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.editConfigurationFilePut;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.karafDistributionConfiguration;

import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.ops4j.pax.exam.Option;

/**
 * Apache's own archive with the settings that docs/containers.md gives, and the files for its
 * tests.
 */
final class StockKaraf {
  private static final String MAVEN = "etc/org.ops4j.pax.url.mvn.cfg";

  private StockKaraf() {}

  static Option[] options() throws IOException, SQLException {
    String version = System.getProperty("karaf.version");
    String local = Path.of(System.getProperty("maven.repository")).toUri() + "@id=m2";
    String ours = Checkout.file("runtime/karaf/target/assembly/system").toUri() + "@id=t@snapshots";
    return new Option[] {
      karafDistributionConfiguration()
          .frameworkUrl(Path.of("target/dependency/apache-karaf.tar.gz").toUri().toString())
          .karafVersion(version)
          .name("Apache Karaf")
          // Under target/, the path of the shell's socket would be too long.
          .unpackDirectory(Files.createTempDirectory("exam").toFile())
          .useDeployFolder(false),
      configureConsole().ignoreLocalConsole().ignoreRemoteShell(),
      editConfigurationFilePut(
          "etc/org.apache.felix.eventadmin.impl.EventAdmin.cfg",
          "org.apache.felix.eventadmin.AddSubject",
          "false"),
      editConfigurationFilePut("etc/org.apache.karaf.features.cfg", "autoRefresh", "false"),
      // No network, and no fixed port that another Karaf might hold.
      editConfigurationFilePut(MAVEN, "org.ops4j.pax.url.mvn.offline", "true"),
      editConfigurationFilePut(MAVEN, "org.ops4j.pax.url.mvn.repositories", local),
      editConfigurationFilePut(
          MAVEN,
          "org.ops4j.pax.url.mvn.defaultRepositories",
          String.join(",", "${karaf.home.uri}system@id=system", ours, local)),
      editConfigurationFilePut("etc/org.apache.karaf.management.cfg", "rmiRegistryPort", "0"),
      editConfigurationFilePut("etc/org.apache.karaf.management.cfg", "rmiServerPort", "0"),
      systemProperty("thaw.work").value(writeFiles().toString()),
      systemProperty("thaw.root").value(System.getProperty("thaw.root")),
      systemProperty("thaw.version").value(System.getProperty("thaw.version")),
      // What bin/karaf passes, and what the manual adds.
      vmOptions(
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow",
          "--add-reads=java.xml=java.logging",
          "--add-exports=java.base/org.apache.karaf.specs.locator=java.xml,ALL-UNNAMED",
          "--patch-module=java.base=lib/endorsed/org.apache.karaf.specs.locator-"
              + version
              + ".jar",
          "--patch-module=java.xml=lib/endorsed/org.apache.karaf.specs.java.xml-"
              + version
              + ".jar",
          "--add-opens=java.base/java.net=ALL-UNNAMED",
          "-Djava.rmi.server.hostname=127.0.0.1",
          "-XX:TieredStopAtLevel=1")
    };
  }

  private static Path writeFiles() throws IOException, SQLException {
    Path work = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "work");
    for (String format : List.of("parquet", "orc", "avro")) {
      TestTable.at(work.resolve(format))
          .format(FileFormat.fromString(format))
          .create()
          .insert(1, 2, 3, 4)
          .deleteByPosition(2)
          .deleteByKey(4);
    }
    try (Connection crm = DriverManager.getConnection("jdbc:sqlite:" + work.resolve("crm.db"));
        Statement sql = crm.createStatement()) {
      sql.execute("create table customers (id integer primary key, city text)");
      sql.execute("insert into customers values (0, 'city0'), (1, 'city1'), (2, 'city2')");
    }
    return work;
  }
}
