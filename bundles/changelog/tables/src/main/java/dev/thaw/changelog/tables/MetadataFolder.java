package dev.thaw.changelog.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.ThawException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the newest metadata file in a folder. File-system tables name theirs {@code v7...}, and
 * catalogs {@code 00007-...}. A version hint may be absent, behind, a name or unreadable.
 */
final class MetadataFolder {
  static final String HINT = "version-hint.text";

  private static final List<String> ENDINGS =
      List.of(".metadata.json", ".gz.metadata.json", ".metadata.json.gz");

  private static final String NUMBER = "(?:\\d{1,18}|[1-8]\\d{18})";

  /** A higher number is a time, as Snowflake writes it, and says nothing of the next one. */
  private static final long HIGHEST_COUNT = 999_999_999;

  /** A name that is just a UUID is a commit's draft, though it may start with digits. */
  private static final Pattern NUMBERED =
      Pattern.compile("(?!\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-)v?(" + NUMBER + ")[-.]");

  /** Some file systems keep times no finer than this. */
  private static final long CLOCK_TICK_MILLIS = 2_000;

  private final Storage storage;
  private final String folder;
  private Storage.@Nullable Stamp listed;

  MetadataFolder(Storage storage, String folder) {
    this.storage = storage;
    this.folder = folder;
  }

  static boolean isMetadataFile(String location) {
    return (location.endsWith(".metadata.json") || location.endsWith(".metadata.json.gz"))
        && !Locations.name(location).startsWith(".");
  }

  /** Whether a file belongs to a table that commits by creating the next file. */
  static boolean isVersioned(String location) {
    return Locations.name(location).startsWith("v") && isCount(version(location));
  }

  private static boolean isCount(long version) {
    return version >= 0 && version <= HIGHEST_COUNT;
  }

  static long version(String location) {
    Matcher number = NUMBERED.matcher(Locations.name(location));
    return number.lookingAt() ? Long.parseLong(number.group(1)) : -1;
  }

  Optional<String> newest() {
    String hint = hint();
    long hinted = hint.matches("v?" + NUMBER) ? version(hint + ".") : -1;
    String first = isCount(hinted) ? versioned(hinted) : null;
    if (first != null) {
      return Optional.of(lastVersionedFrom(first));
    }
    List<String> names = files("");
    long highest = names.stream().mapToLong(MetadataFolder::version).max().orElse(-1);
    if (!names.isEmpty() && highest < hinted) {
      throw new ThawException(
          "The metadata file of version %d, which %s/%s names, is missing."
              .formatted(hinted, folder, HINT));
    }
    // A table that a catalog dropped without a purge leaves files with higher numbers behind.
    requireOne(names.stream().filter(name -> version(name) == 0).toList());
    List<String> newest = names.stream().filter(name -> version(name) == highest).toList();
    List<String> named = newest.stream().filter(name -> name.startsWith(hint)).toList();
    List<String> chosen = named.size() == 1 ? named : newest;
    requireOne(chosen);
    return chosen.stream().findFirst().map(name -> folder + "/" + name);
  }

  private void requireOne(List<String> rivals) {
    if (rivals.size() > 1) {
      throw new ThawException(
          ("Cannot tell which metadata file in %s is current: %s and %s have the same number."
                  + " Name the metadata file, or use the table's catalog.")
              .formatted(folder, rivals.get(0), rivals.get(1)));
    }
  }

  /** The newest file, given one that is still there, at the least cost if that is it. */
  String newestAfter(String known) {
    if (isVersioned(known)) {
      return lastVersionedFrom(known);
    }
    if (Locations.isLocal(folder)) {
      Storage.Stamp stamp = storage.stamp(folder);
      if (stamp == null || stamp.sameAs(listed)) {
        return known;
      }
      boolean settled = System.currentTimeMillis() - stamp.modified() > CLOCK_TICK_MILLIS;
      String newest = newest().orElse(known);
      listed = settled && newest.equals(known) ? stamp : null;
      return newest;
    }
    boolean counted = version(known) <= HIGHEST_COUNT;
    return counted && files("%05d-".formatted(version(known) + 1)).isEmpty()
        ? known
        : newest().orElse(known);
  }

  private List<String> files(String prefix) {
    return storage.list(folder, prefix).stream()
        .filter(MetadataFolder::isMetadataFile)
        .sorted()
        .toList();
  }

  private String lastVersionedFrom(String known) {
    String last = known;
    for (String next = known; next != null; next = versioned(version(last) + 1)) {
      last = next;
    }
    return last;
  }

  private @Nullable String versioned(long version) {
    if (!Locations.isLocal(folder)) {
      // One request, where asking for each ending takes three.
      return files("v" + version + ".").stream()
          .findFirst()
          .map(name -> folder + "/" + name)
          .orElse(null);
    }
    for (String ending : ENDINGS) {
      String location = folder + "/v" + version + ending;
      if (storage.stamp(location) != null) {
        return location;
      }
    }
    return null;
  }

  private String hint() {
    String location = folder + "/" + HINT;
    try {
      return storage.stamp(location) == null
          ? ""
          : new String(MetadataReader.bytes(storage, location), UTF_8).strip();
    } catch (NotFoundException e) {
      // A writer deletes the hint before it puts the next one in place.
      return "";
    }
  }
}
