package dev.retrycensus.conformance.wire;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Prints the manual's table of real clients. It is no part of the build: see
 * src/bench/client-matrix.
 */
class ClientMatrix {
  private static final int MOST_RUNS = 8;

  @Test
  void write() throws Exception {
    List<RealClient> clients = new ArrayList<>(List.of(RealClient.values()));
    if (RealClient.curlVersion().isEmpty()) {
      clients.remove(RealClient.CURL);
    }
    Map<String, List<ScenarioResult>> rows = new LinkedHashMap<>();
    for (Method method : Method.values()) {
      for (RealClient client : clients) {
        for (ScenarioResult result : undisturbed(client, method).results()) {
          rows.computeIfAbsent(result.name(), name -> new ArrayList<>()).add(result);
        }
      }
    }
    rows.values()
        .removeIf(row -> row.stream().allMatch(result -> result.verdict() == Verdict.SKIPPED));

    // Neighbours with the same cells share a line.
    List<String> lines = new ArrayList<>();
    lines.add(
        clients.stream()
            .map(RealClient::nameAndVersion)
            .collect(joining(" | ", "| Scenario | ", " |")));
    lines.add("|---".repeat(clients.size() + 1) + "|");
    String above = "";
    List<String> names = new ArrayList<>();
    for (Map.Entry<String, List<ScenarioResult>> row : rows.entrySet()) {
      String cells = row.getValue().stream().map(ClientMatrix::cell).collect(joining(" | "));
      if (cells.equals(above)) {
        lines.remove(lines.size() - 1);
      } else {
        names.clear();
      }
      names.add("`" + row.getKey() + "`");
      lines.add("| " + String.join(", ", names) + " | " + cells + " |");
      above = cells;
    }
    Files.write(Path.of("target", "client-matrix.md"), lines);
  }

  private static WireReport undisturbed(RealClient client, Method method) throws Exception {
    for (int run = 0; run < MOST_RUNS; run++) {
      WireReport report = client.judge(method);
      if (report.results().stream().noneMatch(ScenarioResult::disturbed)) {
        return report;
      }
    }
    throw new AssertionError("the machine is too busy to measure " + client);
  }

  private static String cell(ScenarioResult result) {
    String verdict =
        result.verdict() != Verdict.FAIL
            ? result.verdict().toString()
            : result.level() == Level.RFC ? "**fail, rfc**" : "**fail**";
    return verdict + " (" + result.attempts() + ")";
  }
}
