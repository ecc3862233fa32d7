package dev.retrycensus.checker.source;

import java.util.Locale;

/** What a file holds, going by its name. */
public enum Language {
  JAVA,
  PROPERTIES,
  YAML,
  /** Source code that no detector reads. It is counted, so that nobody takes it for checked. */
  UNREAD,
  OTHER;

  public static Language of(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return switch (dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT)) {
      case "java" -> JAVA;
      case "properties" -> PROPERTIES;
      case "yml", "yaml" -> YAML;
      case "kt", "scala", "groovy", "clj", "aj" -> UNREAD;
      case "py", "rb", "php", "js", "jsx", "ts", "tsx" -> UNREAD;
      case "go", "rs", "c", "cc", "cpp", "cs", "swift" -> UNREAD;
      default -> OTHER;
    };
  }

  /** Whether the file is in another language of the JVM. */
  public static boolean callsJava(String fileName) {
    return fileName.matches("(?is).*\\.(kt|scala|groovy|clj|aj)");
  }

  public boolean isConfig() {
    return this == PROPERTIES || this == YAML;
  }
}
