package dev.retrycensus.checker.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.explain.Explained;
import dev.retrycensus.registry.Family;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds {@code explain} to the markers of each {@link Example}. Their keys:
 *
 * <ul>
 *   <li>{@code first}, {@code longest}, {@code attempts}, {@code total}: a figure, or {@code
 *       unknown}. A wait is rounded to whole milliseconds. After {@code ?}, as in {@code
 *       total=700?}, unknown will also do.
 *   <li>{@code jitter}: {@code true}, {@code false} or {@code unknown}.
 *   <li>{@code form}, {@code operation}; {@code on}: what is retried, in alphabetical order.
 *   <li>{@code cases}: how many callers or profiles are listed one by one.
 *   <li>{@code cautions}, {@code bounds}: every kind of caution, and every carrier that is offered
 *       with no condition, in alphabetical order; or {@code none}.
 *   <li>{@code lifetime}: the one that is suggested for the count.
 *   <li>{@code advice}: each probe's wait or outcome, in their order; {@code own} for an unknown
 *       wait.
 *   <li>{@code written}: whether a write is valid. {@code kind}, {@code accepts}: as the last
 *       command has them.
 *   <li>{@code assume}: what to pass to {@code --assume}, separated by commas.
 * </ul>
 */
class ExamplesTest {
  @TempDir Path root;

  static Stream<Example> examples() {
    return Stream.of(
            "repetitions",
            "reentries",
            "arithmetic",
            "values",
            "cautions",
            "faults",
            "bounds",
            "policies",
            "libraries",
            "fixed-policies",
            "clients",
            "advice")
        .flatMap(topic -> Example.in(topic).stream());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("examples")
  void eachSiteIsAsMarked(Example example) {
    Project project = new Project(root);
    List<Example.Marker> markers = example.writeTo(project);
    assertThat(markers).isNotEmpty();

    List<String> mismatches = new ArrayList<>();
    for (Example.Marker marker : markers) {
      Map<String, String> expected = new LinkedHashMap<>(marker.expected());
      String assumed = expected.remove("assume");
      String[] options =
          assumed == null
              ? new String[0]
              : Arrays.stream(assumed.split(",", -1))
                  .map("--assume="::concat)
                  .toArray(String[]::new);
      JsonNode json = Explained.site(project, marker.site(), options).json();
      Map<String, String> actual = new LinkedHashMap<>();
      expected.keySet().forEach(key -> actual.put(key, answer(json, key)));
      actual.replaceAll(
          (key, answer) -> allows(expected.get(key), answer) ? expected.get(key) : answer);
      if (!actual.equals(expected)) {
        mismatches.add(
            "%s is %s, not %s; it lacks %s"
                .formatted(marker.site(), actual, expected, json.at("/schedule/lacks")));
      }
    }
    assertThat(mismatches).isEmpty();
  }

  static Stream<Example> policies() {
    return Stream.of("fixed-policies", "clients").flatMap(topic -> Example.in(topic).stream());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("policies")
  void onePolicyIsOneSite(Example example) {
    List<Example.Marker> markers = example.writeTo(new Project(root));
    assertThat(new RetryCensus(Options.of(root)).list())
        .filteredOn(row -> row.site().family() == Family.POLICY)
        .extracting(row -> row.site().path() + ":" + row.site().line())
        .containsExactlyInAnyOrderElementsOf(markers.stream().map(Example.Marker::site).toList());
  }

  private static boolean allows(String expected, String answer) {
    return expected.endsWith("?") && (answer.equals("unknown") || expected.equals(answer + "?"));
  }

  private static String answer(JsonNode json, String key) {
    JsonNode schedule = json.get("schedule");
    return switch (key) {
      case "first", "longest", "total" -> figure(schedule.get(key + "WaitMs"));
      case "attempts", "jitter" -> figure(schedule.get(key));
      case "advice" -> String.join(",", Readers.table(json.get("advice")));
      case "written" -> figure(json.at("/written/valid"));
      case "kind", "accepts" ->
          json.get("commands").findValuesAsText("command").stream()
              .filter(command -> command.contains(" --" + key + " "))
              .reduce((earlier, later) -> later)
              .orElse("")
              .replaceFirst(".* --" + key + " (\\S+).*", "$1");
      case "form" -> json.at("/site/form").asText(json.path("form").asText());
      case "operation" -> schedule.path("operation").asText("unknown");
      case "on" ->
          schedule.path("retriesOn").isArray()
              ? schedule.get("retriesOn").toString().replaceAll("[\\[\\]\"]", "")
              : "unknown";
      case "cases" -> String.valueOf(schedule.get("cases").size());
      case "cautions" -> listed(json.get("cautions").findValuesAsText("kind"));
      case "bounds" -> listed(unconditionalCarriers(json));
      case "lifetime" -> json.at("/lifetime/suggestion").asText("unknown");
      default -> throw new IllegalArgumentException("a marker has no key " + key);
    };
  }

  private static List<String> unconditionalCarriers(JsonNode json) {
    List<String> carriers = new ArrayList<>();
    for (JsonNode candidate : json.get("candidates")) {
      if (candidate.get("when").isNull()) {
        carriers.add(candidate.get("carrier").asText());
      }
    }
    return carriers;
  }

  private static String figure(JsonNode figure) {
    return figure.isNumber()
        ? String.valueOf(Math.round(figure.asDouble()))
        : figure.asText("unknown");
  }

  private static String listed(Collection<String> labels) {
    return labels.isEmpty() ? "none" : String.join(",", new TreeSet<>(labels));
  }
}
