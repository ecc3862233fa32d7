package dev.retrycensus.checker.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/**
 * Picks the files of the tree that a path, or the name of a resource, stands for. It opens nothing.
 */
final class Resources {
  private Resources() {}

  /** The one at this path from the root, which may hold {@code ..}. */
  static <T> List<T> at(String path, List<T> files, Function<T, String> pathOf) {
    String plain = normalized(path);
    return files.stream().filter(file -> pathOf.apply(file).equals(plain)).toList();
  }

  /**
   * Those on the classpath: that of the user's own module or, if it has none, those of the others.
   */
  static <T> List<T> named(
      String name, String userPath, List<T> files, Function<T, String> pathOf) {
    String tail = "/" + normalized(name);
    List<T> all = files.stream().filter(file -> ("/" + pathOf.apply(file)).endsWith(tail)).toList();
    List<T> packaged =
        all.stream()
            .filter(file -> pathOf.apply(file).endsWith("src/main/resources" + tail))
            .toList();
    List<T> fitting = packaged.isEmpty() ? all : packaged;
    List<T> own =
        fitting.stream()
            .filter(
                file ->
                    ConfigFile.moduleOf(pathOf.apply(file)).equals(ConfigFile.moduleOf(userPath)))
            .toList();
    return own.isEmpty() ? fitting : own;
  }

  /** One that leaves the root keeps its {@code ..}, and so is no file's. */
  private static String normalized(String path) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }
}
