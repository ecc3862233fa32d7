package dev.retrycensus.conformance.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.model.Replay;
import dev.retrycensus.model.Request;
import dev.retrycensus.model.TimeLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps docs/conformance-wire.md true. */
class WireDocsTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root", ".."));
  private static final Path SOURCES =
      ROOT.resolve("conformance/src/test/java/dev/retrycensus/conformance/wire");

  /** The page's example, word for word. */
  @TestFactory
  Stream<DynamicTest> obeysRetryAfter() throws Exception {
    ReferenceClient client = new ReferenceClient(TimeLimits.NONE, Replay.Receiver.UNVERIFIED);
    WireKit kit = WireKit.builder().scenarios("503-*", "invalid-*").build();
    return WireTests.of(kit, url -> client.call(Request.of("GET", url.toString(), "")));
  }

  @Test
  void theExampleIsCodeThatRuns() throws IOException {
    assertThat(Files.readString(SOURCES.resolve("WireDocsTest.java")))
        .containsIgnoringWhitespaces(
            between(section("From a JUnit test"), "class ClientWireTest {", "\n}\n```"));
  }

  @ParameterizedTest
  @EnumSource
  void everyScenarioHasItsRow(Method method) throws IOException {
    List<String> patterns =
        section("Scenarios")
            .lines()
            .filter(line -> line.startsWith("| `"))
            .flatMap(line -> quoted(cells(line).get(0)))
            .toList();
    assertThat(WireKit.builder().method(method).build().scenarios().keySet())
        .allMatch(name -> RealTimeTest.names(String.join(" ", patterns), name));
  }

  /** {@link RealTimeTest} holds the clients themselves to the same verdicts and counts. */
  @ParameterizedTest
  @EnumSource
  void theMatrixIsWhatTheClientsDo(RealClient client) throws IOException {
    List<List<String>> table =
        section("Real clients")
            .lines()
            .filter(line -> line.startsWith("| "))
            .map(WireDocsTest::cells)
            .toList();
    String name = client == RealClient.CURL ? "curl 7.88.1" : client.nameAndVersion();
    assertThat(table.get(0)).contains(name);
    int column = table.get(0).indexOf(name);

    Map<String, String> shown = new HashMap<>();
    for (List<String> row : table.subList(1, table.size())) {
      String cell = row.get(column).replace("**", "").replace(", rfc", "");
      quoted(row.get(0)).forEach(scenario -> shown.put(scenario, cell));
    }
    Map<String, String> expected = new HashMap<>(Map.of("control-204", "pass (1)"));
    RealTimeTest.attemptsOf(client)
        .forEach(
            (scenario, attempts) ->
                expected.put(
                    scenario,
                    RealTimeTest.verdictsOf(client).apply(scenario) + " (" + attempts + ")"));
    assertThat(shown).containsExactlyInAnyOrderEntriesOf(expected);
  }

  private static String section(String heading) throws IOException {
    String page = Files.readString(ROOT.resolve("docs/conformance-wire.md")) + "\n## ";
    return between(page, "\n## " + heading + "\n", "\n## ");
  }

  private static String between(String text, String opening, String closing) {
    assertThat(text).containsSubsequence(opening, closing);
    int start = text.indexOf(opening) + opening.length();
    return text.substring(start, text.indexOf(closing, start));
  }

  private static List<String> cells(String row) {
    return Stream.of(row.substring(1).split("\\|", -1)).map(String::strip).toList();
  }

  private static Stream<String> quoted(String cell) {
    return Pattern.compile("`(.+?)`").matcher(cell).results().map(match -> match.group(1));
  }
}
