package dev.thaw.runtime.flink.source;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;

/** Has Flink send parcels with their own serializer. */
final class ParcelType extends GenericTypeInfo<Parcel> {
  private static final long serialVersionUID = 1L;

  ParcelType() {
    super(Parcel.class);
  }

  @Override
  public TypeSerializer<Parcel> createSerializer(SerializerConfig config) {
    return new ParcelSerializer();
  }
}
