package dev.thaw.changelog.iceberg.plan;

import java.io.Serializable;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;

/**
 * A data file whose visible rows may change within a window, with the deletes that may apply.
 *
 * @param positional the position deletes and vectors that apply to it
 * @param equality those of its partition, shared with other tasks: only the ones with a higher
 *     sequence number apply
 */
public record FileTask(
    Live<DataFile> data, List<Live<DeleteFile>> positional, List<EqualityGroup> equality)
    implements Serializable {}
