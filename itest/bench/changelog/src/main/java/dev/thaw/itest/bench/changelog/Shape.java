package dev.thaw.itest.bench.changelog;

/**
 * A table to measure on: a first load, then commits that each update the same number of rows.
 *
 * @param changes how many rows a commit updates
 * @param clustered whether those are neighbours rather than scattered
 */
record Shape(
    String name,
    Columns columns,
    int rows,
    int files,
    Style style,
    int commits,
    int changes,
    boolean clustered) {

  /** How a commit gets rid of the old rows. */
  enum Style {
    POSITION,
    VECTOR,
    EQUALITY,
    COPY_ON_WRITE,
    /** Copy-on-write that moves every row to another place. */
    SHUFFLE,
    /** Equality deletes with no new rows. */
    ERASE
  }

  /** Ten files, and five commits that each update a scattered 1%. */
  static Shape of(String name, Columns columns, int rows, Style style) {
    return new Shape(name, columns, rows, 10, style, 5, rows / 100, false);
  }

  Shape inFiles(int count) {
    return new Shape(name, columns, rows, count, style, commits, changes, clustered);
  }

  Shape withCommits(int count, int rowsEach) {
    return new Shape(name, columns, rows, files, style, count, rowsEach, clustered);
  }

  Shape inClusters() {
    return new Shape(name, columns, rows, files, style, commits, changes, true);
  }

  /** More or fewer rows, of which the same share changes. */
  Shape scaled(double factor) {
    return factor == 1
        ? this
        : new Shape(
            name + "-x" + factor,
            columns,
            Math.max(files, (int) (rows * factor)),
            files,
            style,
            commits,
            Math.max(1, (int) (changes * factor)),
            clustered);
  }

  /** The first load alone, which tables of one size share. */
  Shape firstLoad() {
    String load = "loads/%s-%d-%d".formatted(columns, rows, files);
    return new Shape(load, columns, rows, files, Style.POSITION, 0, 0, false);
  }

  /** The number of the first row of a file of the first load. */
  int firstRow(int file) {
    return (int) ((long) rows * file / files);
  }

  /** What the changelog of so many commits must hold. */
  Counts expected(int commitCount) {
    long total = (long) changes * commitCount;
    return new Counts(style == Style.ERASE ? 0 : total, total);
  }
}
