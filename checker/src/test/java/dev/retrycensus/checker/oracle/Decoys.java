package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Adds classes that have nothing to do with a program, but whose methods have the names and arities
 * of its own. Each of those sleeps, and is called with other numbers.
 */
final class Decoys {
  private static final Pattern METHOD =
      Pattern.compile(
          "(?m)^ *(?:(?:public|private|static) )*(?:void|int|long|boolean|[A-Z][\\w<>]*)"
              + " ([a-z]\\w*)\\((.*)\\)(?: throws \\w+)? \\{");

  private record Method(String name, int arity) {
    String with(IntFunction<String> parameter) {
      return IntStream.range(0, arity).mapToObj(parameter).collect(joining(", ", name + "(", ")"));
    }
  }

  private Decoys() {}

  static Program addTo(Program program, String prefix, int count) {
    List<Method> methods =
        program.files().values().stream()
            .flatMap(source -> METHOD.matcher(source).results())
            .map(match -> new Method(match.group(1), arity(match.group(2))))
            .distinct()
            .toList();
    Map<String, String> files = new HashMap<>();
    for (int number = 1; number <= count; number++) {
      String type = prefix + number;
      String source = JavaText.file(program.name(), declaration(type, methods));
      files.put(type, Program.mark(List.of()) + "\n" + source);
    }
    return program.with(files);
  }

  private static int arity(String parameters) {
    return parameters.isEmpty() ? 0 : parameters.replaceAll("<[^>]*>", "").split(",", -1).length;
  }

  private static String declaration(String type, List<Method> methods) {
    List<String> members = new ArrayList<>();
    List<String> calls = new ArrayList<>();
    for (Method method : methods) {
      members.add(
          "void %s throws InterruptedException { Thread.sleep(77_000); }"
              .formatted(method.with(index -> "long x" + index)));
      calls.add("other." + method.with(index -> "999") + ";");
    }
    members.add(
        block(
            "static void exercise" + type + "(" + type + " other) throws InterruptedException",
            String.join("\n", calls)));
    return block("class " + type, String.join("\n", members));
  }
}
