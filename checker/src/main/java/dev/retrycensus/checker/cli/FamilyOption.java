package dev.retrycensus.checker.cli;

import dev.retrycensus.registry.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The option of the commands that only look, and so may look beyond the registry's scope. */
final class FamilyOption {
  @Option(
      names = "--family",
      split = ",",
      paramLabel = "FAMILY",
      description = "Look for these, not the scope's: growth, policy, retry-after, retry-loop.")
  private List<Family> families = new ArrayList<>();

  /** Empty if it was not given. */
  Set<Family> chosen() {
    return Set.copyOf(families);
  }
}
