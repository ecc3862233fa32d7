package dev.retrycensus.checker.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.cli.Project;
import java.lang.reflect.InvocationTargetException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/** Clients from {@code schedules/readers.txt}, each with {@code new Name().call(server)}. */
final class Readers {
  private static final String IMPORTS =
      """
    import dev.retrycensus.model.RetryAfter;
    import dev.retrycensus.model.Schedule;
    import java.net.http.HttpResponse;
    import java.text.*;
    import java.time.*;
    import java.time.format.*;
    import java.util.*;
    import java.util.concurrent.*;
    import java.util.regex.*;
    """;

  private Readers() {}

  /** By the names of their classes. */
  static Map<String, String> sources() {
    Map<String, String> sources = new TreeMap<>();
    for (Example example : Example.in("readers")) {
      sources.put(example.title().replace("readers: ", ""), IMPORTS + example.text());
    }
    return sources;
  }

  /** What {@code list} says of each reader. */
  static Map<String, List<String>> tables(Path root) {
    Project project = new Project(root);
    sources().forEach((name, source) -> project.write(name + ".java", source));
    Map<String, List<String>> tables = new TreeMap<>();
    project
        .json("list", "--family=retry-after")
        .get("sites")
        .forEach(
            site ->
                tables.put(
                    site.get("path").asText().replace(".java", ""), table(site.get("advice"))));
    return tables;
  }

  /**
   * For each probe the wait in milliseconds, {@code own} for one that is unknown, or the outcome.
   */
  static List<String> table(JsonNode advice) {
    List<String> cells = new ArrayList<>();
    advice.forEach(
        row ->
            cells.add(
                row.get("outcome").asText().equals("waits")
                    ? row.get("waitMs").asText("own")
                    : row.get("outcome").asText()));
    return cells;
  }

  /** Throws what the reader throws. */
  static void call(Class<?> reader, Callable<HttpResponse<?>> server) throws Exception {
    try {
      reader
          .getMethod("call", Callable.class)
          .invoke(reader.getConstructor().newInstance(), server);
    } catch (InvocationTargetException e) {
      throw (Exception) e.getCause();
    }
  }
}
