package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One retry, in a Java package of its own.
 *
 * <p>Code that only some callers use says so in a comment, {@code // for Orders Billing}, which
 * ends its line or opens its file. A site there has the figures of those callers alone.
 *
 * @param name of the package
 * @param files the source of each class, by its simple name
 * @param callers the classes whose one public method is an entry point
 * @param traits what was drawn for each dimension, such as {@code Shape.FOR}
 */
record Program(String name, Map<String, String> files, List<String> callers, Set<String> traits) {
  private static final String MARK = "// for";

  Program {
    files = Collections.unmodifiableMap(new TreeMap<>(files));
  }

  /** The comment that gives a file or a line to these callers. */
  static String mark(List<String> callers) {
    return (MARK + " " + String.join(" ", callers)).strip();
  }

  static String markLines(String code, List<String> callers) {
    return code.lines().map(line -> line + " " + mark(callers)).collect(joining("\n"));
  }

  List<String> callersOf(String className, int line) {
    List<String> lines = files.get(className).lines().toList();
    return Stream.of(lines.get(line - 1), lines.get(0))
        .filter(text -> text.contains(MARK))
        .findFirst()
        .map(text -> List.of(text.substring(text.indexOf(MARK)).split(" ", -1)))
        .map(words -> callers.stream().filter(words::contains).toList())
        .orElse(callers);
  }

  /** Adds files, or replaces those of the same name. */
  Program with(Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(files);
    all.putAll(more);
    return new Program(name, all, callers, traits);
  }

  void writeTo(Path root) {
    try {
      Path folder = Files.createDirectories(root.resolve(name));
      for (Map.Entry<String, String> file : files.entrySet()) {
        Files.writeString(folder.resolve(file.getKey() + ".java"), file.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return files.entrySet().stream()
        .map(file -> "--- %s/%s.java\n%s".formatted(name, file.getKey(), file.getValue()))
        .collect(joining("", name + " " + traits + "\n", ""));
  }
}
