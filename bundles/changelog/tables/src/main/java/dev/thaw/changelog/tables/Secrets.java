package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps secrets out of the messages of libraries and servers, which quote what they were sent. */
final class Secrets {
  /** Masking anything shorter would garble messages and give the secret away. */
  private static final int SHORTEST = 4;

  private final Map<String, String> properties;

  Secrets(Map<String, String> properties) {
    this.properties = properties;
  }

  /** A URL without its user and its parameters. */
  static String publicPart(String url) {
    return url.replaceFirst("//[^/]*@", "//").replaceFirst("[?;].*", "");
  }

  /** A failure to throw. It has no cause if the cause would show a secret in a stack trace. */
  ThawException failure(String what, Throwable cause) {
    ThawException plain = ThawException.because(what, cause);
    for (Throwable each = plain; each != null; each = each.getCause()) {
      if (!mask(each.toString()).equals(each.toString())) {
        return new ThawException(mask(ThawException.reason(plain)));
      }
    }
    return plain;
  }

  String reason(Throwable failure) {
    return mask(ThawException.reason(failure));
  }

  private String mask(String text) {
    String uri = properties.getOrDefault("uri", "");
    String masked = text.replace(uri, publicPart(uri));
    for (String secret : secrets(uri)) {
      masked = masked.replace(secret, "***");
    }
    return masked;
  }

  private List<String> secrets(String uri) {
    Pattern secretKey = Pattern.compile("(?i)(token|credential|password)$|secret|^header\\.");
    Stream<String> values =
        properties.entrySet().stream()
            .filter(property -> secretKey.matcher(property.getKey()).find())
            .map(Map.Entry::getValue)
            .flatMap(value -> Stream.of(value, value.substring(value.indexOf(':') + 1)));
    Stream<String> inUri =
        Pattern.compile("(?i)(?<=password=)[^&;]+|(?<=:)[^/:]+(?=@)")
            .matcher(uri)
            .results()
            .map(match -> match.group());
    return Stream.concat(values, inUri)
        .filter(secret -> secret.length() >= SHORTEST)
        .sorted(Comparator.comparingInt(String::length).reversed())
        .toList();
  }
}
