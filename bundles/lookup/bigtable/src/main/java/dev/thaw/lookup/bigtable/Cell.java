package dev.thaw.lookup.bigtable;

import com.google.protobuf.ByteString;

/** The newest value of a column. */
record Cell(String family, ByteString qualifier, ByteString value) {
  String column() {
    return family + ":" + qualifier.toStringUtf8();
  }
}
