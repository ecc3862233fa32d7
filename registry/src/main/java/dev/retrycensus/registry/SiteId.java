package dev.retrycensus.registry;

import java.util.Optional;

/**
 * The stored name of a site: {@code <path>#<symbol>:<8 hex>}, then {@code ~n} for one of several
 * identical constructs.
 *
 * @param path relative to the root, with {@code /}; it may hold any character
 * @param symbol {@code Type.member}, or in a config file a key path, which may be empty
 * @param twin which of the identical constructs this is, from 1; 0 if it is the only one
 */
public record SiteId(String path, String symbol, String hash, int twin)
    implements Comparable<SiteId> {
  private static final int HASH_LENGTH = 8;
  private static final int MAX_TWIN_DIGITS = 9;

  public SiteId {
    if (path.isEmpty() || symbol.indexOf('#') >= 0 || !isHash(hash) || twin < 0) {
      throw new IllegalArgumentException(
          "not a site id: " + path + '#' + symbol + ':' + hash + '~' + twin);
    }
  }

  /** Reads an id from its end, since only the hash and the twin number have a fixed shape. */
  public static Optional<SiteId> parse(String text) {
    int colon = text.lastIndexOf(':');
    int sharp = text.lastIndexOf('#');
    int hashEnd = colon + 1 + HASH_LENGTH;
    if (sharp < 1 || colon < sharp || hashEnd > text.length()) {
      return Optional.empty();
    }
    String hash = text.substring(colon + 1, hashEnd);
    String suffix = text.substring(hashEnd);
    if (!isHash(hash) || !(suffix.isEmpty() || isTwinSuffix(suffix))) {
      return Optional.empty();
    }
    int twin = suffix.isEmpty() ? 0 : Integer.parseInt(suffix.substring(1));
    return Optional.of(
        new SiteId(text.substring(0, sharp), text.substring(sharp + 1, colon), hash, twin));
  }

  private static boolean isHash(String text) {
    return text.length() == HASH_LENGTH && consistsOf(text, "0123456789abcdef");
  }

  private static boolean isTwinSuffix(String text) {
    return text.length() > 1
        && text.length() <= 1 + MAX_TWIN_DIGITS
        && text.charAt(0) == '~'
        && text.charAt(1) != '0'
        && consistsOf(text.substring(1), "0123456789");
  }

  private static boolean consistsOf(String text, String alphabet) {
    for (int i = 0; i < text.length(); i++) {
      if (alphabet.indexOf(text.charAt(i)) < 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int compareTo(SiteId other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    String id = path + '#' + symbol + ':' + hash;
    return twin == 0 ? id : id + '~' + twin;
  }
}
