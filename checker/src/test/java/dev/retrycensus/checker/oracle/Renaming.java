package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.toSet;

import java.lang.reflect.Member;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Renames the identifiers of a program. Lines, literals and its package stay as they are. */
final class Renaming {
  /** Matches what is to be skipped, or else an identifier as its group. */
  private static final Pattern TOKEN =
      Pattern.compile("(?m)^(?:package|import) .*|\"[^\"]*\"|\\b([A-Za-z_]\\w*)");

  private static final Set<String> OUTSIDE_NAMES =
      Stream.concat(
              Stream.of("record", "length"),
              JavaText.OUTSIDE_TYPES.stream().flatMap(Renaming::namesOf))
          .collect(toSet());

  private Renaming() {}

  /** Gives a meaningless name to all that does not share its name with code outside the tree. */
  static Program ofEverything(Program program) {
    Map<String, String> names = new HashMap<>();
    return apply(
        program,
        name ->
            (SourceVersion.isKeyword(name) || OUTSIDE_NAMES.contains(name))
                ? name
                : names.computeIfAbsent(name, key -> meaningless(key, names.size())));
  }

  static Program apply(Program program, UnaryOperator<String> rename) {
    Map<String, String> files = new TreeMap<>();
    program.files().forEach((type, source) -> files.put(rename.apply(type), apply(source, rename)));
    return new Program(
        program.name(), files, program.callers().stream().map(rename).toList(), program.traits());
  }

  private static String apply(String source, UnaryOperator<String> rename) {
    return TOKEN
        .matcher(source)
        .replaceAll(token -> token.group(1) == null ? "$0" : rename.apply(token.group(1)));
  }

  /** Keeps the case, by which a reader without a classpath tells a type from a variable. */
  private static String meaningless(String name, int number) {
    if (Character.isLowerCase(name.charAt(0))) {
      return "v" + number;
    }
    return (name.equals(name.toUpperCase(Locale.ROOT)) ? "C" : "Ty") + number;
  }

  private static Stream<String> namesOf(Class<?> type) {
    return Stream.concat(
        Stream.of(type.getSimpleName()),
        Stream.<Member>concat(Stream.of(type.getMethods()), Stream.of(type.getFields()))
            .map(Member::getName));
  }
}
