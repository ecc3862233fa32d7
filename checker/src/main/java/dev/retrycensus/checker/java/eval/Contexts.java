package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.flow.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through the callers, constructions and profiles that a run can take its settings from. */
final class Contexts {
  static final int MOST = 48;

  /**
   * Picks whose options all gave one result. Not varying them again keeps the search from
   * multiplying.
   */
  private final Set<Node> withoutEffect = Syntax.identitySet();

  /** For each pick of the last run, the results that its options have given so far. */
  private final List<Set<List<?>>> results = new ArrayList<>();

  /**
   * The next set of picks after a run's; empty after the last. {@code result} is null for a run
   * that made no case.
   */
  Optional<List<Integer>> after(Trace trace, @Nullable List<?> result) {
    List<Trace.Choice> made = trace.contexts;
    while (results.size() < made.size()) {
      results.add(new HashSet<>());
    }
    if (result != null) {
      results.subList(0, made.size()).forEach(seen -> seen.add(result));
    }
    for (int i = made.size() - 1; i >= 0; i--) {
      Trace.Choice pick = made.get(i);
      if (pick.option() + 1 < pick.options() && !withoutEffect.contains(pick.at())) {
        results.subList(i + 1, results.size()).clear();
        return Optional.of(
            Stream.concat(
                    made.stream().limit(i).map(Trace.Choice::option), Stream.of(pick.option() + 1))
                .toList());
      }
      if (results.get(i).size() == 1) {
        withoutEffect.add(pick.at());
      }
    }
    return Optional.empty();
  }
}
