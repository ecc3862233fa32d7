package dev.retrycensus.checker.source;

/**
 * One value in a .properties or YAML file.
 *
 * @param key the full key; in YAML, the path with dots, and {@code [n]} for the items of a list
 * @param document counts from 0; a file may hold several, one for each profile
 */
public record Setting(String key, String value, int line, int column, int document) {

  /** The key without its last part; empty for a key at the top. */
  public String parent() {
    return key.substring(0, Math.max(0, key.lastIndexOf('.')));
  }

  public String name() {
    return key.substring(key.lastIndexOf('.') + 1);
  }
}
