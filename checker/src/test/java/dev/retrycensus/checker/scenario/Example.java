package dev.retrycensus.checker.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.checker.cli.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A small tree from a file in {@code schedules/}.
 *
 * <p>{@code === title} starts an example with its file {@code A.java}, and {@code --- path} starts
 * another file. {@code // site key=value ...} ends a line that holds a site; in a config file it is
 * {@code # site}. {@code RETRY(attempts; millis);} stands for a loop that makes so many attempts,
 * and sleeps so long after each.
 */
record Example(String title, String text) {
  private static final Pattern MARKER = Pattern.compile(" +(?://|#) site (.*)");
  private static final Pattern RETRY = Pattern.compile("RETRY\\((.*); (.*)\\);");
  private static final String LOOP =
      "for (int attempt = 0; attempt < $1; attempt++) {"
          + " try { server.send(); return; } catch (IOException e) { Thread.sleep($2); } }";

  /**
   * What is expected of one site.
   *
   * @param site as {@code path:line}
   */
  record Marker(String site, Map<String, String> expected) {}

  static List<Example> in(String topic) {
    try (InputStream in = Example.class.getResourceAsStream("/schedules/" + topic + ".txt")) {
      return Arrays.stream(new String(in.readAllBytes(), UTF_8).split("(?m)^=== ", -1))
          .skip(1)
          .map(example -> example.split("\\R", 2))
          .map(parts -> new Example(topic + ": " + parts[0], parts[1]))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes the files without their markers, and returns those. */
  List<Marker> writeTo(Project project) {
    List<Marker> markers = new ArrayList<>();
    for (String file : ("A.java\n" + text).split("(?m)^--- ", -1)) {
      List<String> lines = file.lines().toList();
      String path = lines.get(0);
      StringBuilder content = new StringBuilder();
      for (int number = 1; number < lines.size(); number++) {
        Matcher marker = MARKER.matcher(lines.get(number));
        if (marker.find()) {
          markers.add(new Marker(path + ":" + number, pairs(marker.group(1))));
        }
        content.append(RETRY.matcher(marker.replaceFirst("")).replaceFirst(LOOP)).append('\n');
      }
      project.write(path, content.toString());
    }
    return markers;
  }

  private static Map<String, String> pairs(String text) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : text.split(" ", -1)) {
      String[] parts = pair.split("=", 2);
      pairs.put(parts[0], parts[1]);
    }
    return pairs;
  }

  @Override
  public String toString() {
    return title;
  }
}
