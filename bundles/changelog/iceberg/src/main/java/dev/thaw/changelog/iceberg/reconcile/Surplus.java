package dev.thaw.changelog.iceberg.reconcile;

/** The rows of one sorted stream that are left when each row of another cancels an equal one. */
final class Surplus extends RowStream {
  private final RowStream rows;
  private final RowStream others;
  private boolean hasOther;

  Surplus(RowStream rows, RowStream others) {
    this.rows = rows;
    this.others = others;
    this.hasOther = others.next();
  }

  @Override
  boolean next() {
    while (rows.next()) {
      int order = -1;
      while (hasOther && (order = rows.compareTo(others)) > 0) {
        hasOther = others.next();
      }
      if (order != 0) {
        return at(rows);
      }
      hasOther = others.next();
    }
    return false;
  }
}
