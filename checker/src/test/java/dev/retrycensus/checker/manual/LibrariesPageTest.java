package dev.retrycensus.checker.manual;

import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.cli.Run;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LibrariesPageTest {
  @Test
  void theTableIsThatOfTheCatalogue() {
    String catalogue =
        new Project(Run.PROJECT_ROOT)
            .read("checker/src/main/resources/dev/retrycensus/checker/library/libraries.txt");
    Stream<String> rows =
        Stream.of(catalogue.split("(?m)^library ", -1))
            .skip(1)
            .filter(block -> block.contains("\nchecked "))
            .map(block -> row(block.lines().toList()))
            .sorted(String.CASE_INSENSITIVE_ORDER);
    new Page("libraries.md")
        .assertHasTable(
            "libraries", Stream.concat(Stream.of("| Library | Releases |", "|---|---|"), rows));
  }

  private static String row(List<String> block) {
    return block.stream()
        .filter(line -> line.startsWith("checked "))
        .map(line -> line.substring(line.lastIndexOf(' ') + 1))
        .distinct()
        .collect(Collectors.joining(", ", "| " + block.get(0) + " | ", " |"));
  }
}
