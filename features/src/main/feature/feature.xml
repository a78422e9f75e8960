<?xml version="1.0" encoding="UTF-8"?>
<features name="thaw-${project.version}" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">
  <feature name="thaw" version="${project.version}" description="All of Thaw">
    <feature>thaw-deletes</feature>
    <feature>thaw-changelog</feature>
    <feature>thaw-firehose</feature>
    <feature>thaw-lookup</feature>
    <feature>thaw-pipeline</feature>
    <feature>thaw-jdbc</feature>
    <feature>thaw-kafka</feature>
    <feature>thaw-spanner</feature>
    <feature>thaw-bigtable</feature>
    <feature>thaw-firestore</feature>
    <feature>thaw-dynamodb</feature>
    <feature>thaw-cosmos</feature>
    <feature>thaw-lookup-table</feature>
    <feature>thaw-operations</feature>
    <feature>thaw-shell</feature>
  </feature>

  <feature name="thaw-base" version="${project.version}" description="Declarative Services, settings and hot swap" install="manual" hidden="true">
    <bundle dependency="true">mvn:org.osgi/org.osgi.util.function/1.2.0</bundle>
    <bundle dependency="true">mvn:org.osgi/org.osgi.util.promise/1.3.0</bundle>
    <bundle dependency="true">mvn:org.osgi/org.osgi.service.component/1.5.1</bundle>
    <bundle dependency="true">mvn:org.apache.felix/org.apache.felix.scr/${scr.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.base/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.swap/${project.version}</bundle>
  </feature>

  <feature name="thaw-rows" version="${project.version}" description="Rows, their formats, and the command API" install="manual" hidden="true">
    <feature>thaw-base</feature>
    <bundle dependency="true">mvn:tools.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle dependency="true">mvn:de.siegmar/fastcsv/${fastcsv.version}</bundle>
    <bundle dependency="true">mvn:info.picocli/picocli/${picocli.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.firehose.api/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.format/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.shell.api/${project.version}</bundle>
  </feature>

  <feature name="thaw-records" version="${project.version}" description="Parsing of text records" install="manual" hidden="true">
    <feature>thaw-rows</feature>
    <bundle>mvn:dev.thaw/dev.thaw.firehose.records/${project.version}</bundle>
  </feature>

  <feature name="thaw-drivers" version="${project.version}" description="The JDBC drivers of SQLite and PostgreSQL" install="manual" hidden="true">
    <bundle>mvn:org.xerial/sqlite-jdbc/${sqlite.version}</bundle>
    <bundle>mvn:org.postgresql/postgresql/${postgresql.version}</bundle>
  </feature>

  <feature name="thaw-google" version="${project.version}" description="gRPC and Google Cloud's protocols" install="manual" hidden="true">
    <feature>thaw-lookup</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lib.google/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.google/${project.version}</bundle>
  </feature>

  <feature name="thaw-deletes" version="${project.version}" description="The DeleteReader services" install="manual">
    <feature>thaw-base</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lib.iceberg/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.deletes.api/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.deletes.generic/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.deletes.columnar/${project.version}</bundle>
  </feature>

  <feature name="thaw-changelog" version="${project.version}" description="The changelog of Iceberg tables" install="manual">
    <feature>thaw-deletes</feature>
    <feature>thaw-rows</feature>
    <bundle dependency="true">mvn:com.github.jsqlparser/jsqlparser/${jsqlparser.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.changelog.api/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.changelog.tables/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.changelog.iceberg/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.shell.changelog/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.shell.verify/${project.version}</bundle>
  </feature>

  <feature name="thaw-firehose" version="${project.version}" description="CSV and JSON files as a source" install="manual">
    <feature>thaw-records</feature>
    <bundle>mvn:com.github.luben/zstd-jni/${zstd.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.firehose.files/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.shell.firehose/${project.version}</bundle>
  </feature>

  <feature name="thaw-lookup" version="${project.version}" description="Lookups with retries" install="manual">
    <feature>thaw-rows</feature>
    <bundle dependency="true">mvn:com.github.ben-manes.caffeine/caffeine/${caffeine.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.api/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.retry/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.shell.lookup/${project.version}</bundle>
  </feature>

  <feature name="thaw-pipeline" version="${project.version}" description="Pipelines, with the lookup step and the file sink" install="manual">
    <feature>thaw-lookup</feature>
    <bundle>mvn:dev.thaw/dev.thaw.pipeline.api/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.pipeline.engine/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.pipeline.lookup/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.sink.file/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.shell.pipeline/${project.version}</bundle>
  </feature>

  <feature name="thaw-jdbc" version="${project.version}" description="SQL databases as a store and a sink" install="manual">
    <feature>thaw-pipeline</feature>
    <feature>thaw-drivers</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.jdbc/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.sink.jdbc/${project.version}</bundle>
  </feature>

  <feature name="thaw-kafka" version="${project.version}" description="Kafka as a source and a sink" install="manual">
    <feature>thaw-pipeline</feature>
    <feature>thaw-records</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lib.kafka/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.firehose.kafka/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.sink.kafka/${project.version}</bundle>
  </feature>

  <feature name="thaw-spanner" version="${project.version}" description="Spanner as a store" install="manual">
    <feature>thaw-google</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.spanner/${project.version}</bundle>
  </feature>

  <feature name="thaw-bigtable" version="${project.version}" description="Bigtable as a store" install="manual">
    <feature>thaw-google</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.bigtable/${project.version}</bundle>
  </feature>

  <feature name="thaw-firestore" version="${project.version}" description="Firestore as a store" install="manual">
    <feature>thaw-google</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.firestore/${project.version}</bundle>
  </feature>

  <feature name="thaw-dynamodb" version="${project.version}" description="DynamoDB as a store" install="manual">
    <feature>thaw-lookup</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lib.dynamodb/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.dynamodb/${project.version}</bundle>
  </feature>

  <feature name="thaw-cosmos" version="${project.version}" description="The retry classifier of Cosmos DB" install="manual">
    <feature>thaw-lookup</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.cosmos/${project.version}</bundle>
  </feature>

  <feature name="thaw-lookup-table" version="${project.version}" description="AsyncLookupRetries, on Flink's rows" install="manual">
    <feature>thaw-google</feature>
    <bundle>mvn:dev.thaw/dev.thaw.lib.flink/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.lookup.table/${project.version}</bundle>
  </feature>

  <feature name="thaw-operations" version="${project.version}" description="JMX, Prometheus metrics and a health check" install="manual">
    <feature>thaw-pipeline</feature>
    <bundle>mvn:dev.thaw/dev.thaw.operations/${project.version}</bundle>
  </feature>

  <feature name="thaw-shell" version="${project.version}" description="A Gogo shell to attach to" install="manual">
    <feature>thaw-rows</feature>
    <config name="dev.thaw.shell">socket = ${karaf.data}/thaw.sock</config>
    <bundle>mvn:org.apache.felix/org.apache.felix.gogo.runtime/${gogo.version}</bundle>
    <bundle>mvn:org.apache.felix/org.apache.felix.gogo.command/1.1.2</bundle>
    <bundle>mvn:org.jline/jline/${jline.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.shell.gogo/${project.version}</bundle>
    <bundle>mvn:dev.thaw/dev.thaw.shell.swap/${project.version}</bundle>
  </feature>
</features>
