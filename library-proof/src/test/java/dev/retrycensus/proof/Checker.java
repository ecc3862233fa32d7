package dev.retrycensus.proof;

import static java.util.stream.Collectors.toMap;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.facts.Schedule;
import java.nio.file.Path;
import java.util.Map;

/** The checker's side: what {@code list} shows. */
final class Checker {
  private Checker() {}

  /**
   * A sample holds one policy, so a second site in one file is an error. Of a Resilience4j instance
   * and the configs that it inherits, the one that grows is meant.
   */
  static Map<String, Schedule> schedulesByPath(Path root) {
    return new RetryCensus(Options.of(root))
        .list().stream()
            .filter(
                row ->
                    !(row.site().form().equals("fixed")
                        && row.site().symbol().contains(".configs.")))
            .filter(
                row ->
                    !(row.site().form().equals("fixed")
                        && row.site().expression().contains("base-config")))
            .collect(
                toMap(row -> row.site().path(), row -> row.behaviour().schedule().orElseThrow()));
  }
}
