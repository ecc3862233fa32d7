package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.registry.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The parts of a scope that apply to nothing, as after a typing error or a renaming. */
final class IdleScope {
  private IdleScope() {}

  static List<String> in(Scope scope, Workspace workspace) {
    List<String> notes = new ArrayList<>();
    for (String policy : scope.policies()) {
      missingName(policy, workspace)
          .ifPresent(
              name ->
                  notes.add(
                      "scope.policies has "
                          + policy
                          + ", but no production Java file names "
                          + name));
    }
    for (Scope.Exclusion exclusion : scope.exclude()) {
      if (!workspace.tree().hasMatchFor(exclusion.glob())) {
        notes.add("scope.exclude has " + exclusion.glob() + ", which matches no file");
      }
    }
    return notes;
  }

  /** Of the types and the method; a package need not be spelled out where they are used. */
  private static Optional<String> missingName(String policy, Workspace workspace) {
    List<String> names = List.of(policy.split("\\.", -1));
    String last = names.get(names.size() - 1);
    return names.stream()
        .filter(name -> name.equals(last) || name.matches("\\p{Lu}.*"))
        .filter(name -> workspace.mentioning(Set.of(name)).isEmpty())
        .findFirst();
  }
}
