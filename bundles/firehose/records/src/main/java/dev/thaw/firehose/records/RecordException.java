package dev.thaw.firehose.records;

/** Why one record gives no row. A source may meet millions, so it has no stack trace. */
public class RecordException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RecordException(String reason) {
    super(reason, null, false, false);
  }

  /** The cause as a sentence. */
  public String reason() {
    return String.valueOf(getMessage());
  }

  /** A record that is past one of the {@link Limits}. */
  public static final class PastLimit extends RecordException {
    private static final long serialVersionUID = 1L;

    PastLimit(String reason) {
      super(reason);
    }
  }
}
