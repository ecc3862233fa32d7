package dev.retrycensus.checker.gate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.retrycensus.registry.SiteId;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Pairs the ids of stale entries with those of new sites that have the same hash, wherever the
 * choice is beyond doubt. Twins move together or not at all, since only their order tells them
 * apart.
 */
final class Moves {
  /** From the closest likeness to the loosest: a moved file, a renamed type, a renamed member. */
  private static final List<Function<SiteId, String>> LIKENESSES =
      List.of(SiteId::symbol, Moves::memberName, SiteId::path, id -> "");

  private final Set<Construct> before;
  private final Set<Construct> after;
  private final Map<SiteId, SiteId> moves = new TreeMap<>();

  /** The ids that differ in their twin number alone, in order. */
  private record Construct(List<SiteId> ids) {
    SiteId first() {
      return ids.get(0);
    }

    List<Integer> numbers() {
      return ids.stream().map(SiteId::twin).toList();
    }
  }

  private Moves(Set<Construct> before, Set<Construct> after) {
    this.before = before;
    this.after = after;
  }

  /** The new id of each old one that moved. */
  static Map<SiteId, SiteId> between(Collection<SiteId> stale, Collection<SiteId> fresh) {
    Moves pairing = new Moves(constructs(stale), constructs(fresh));
    LIKENESSES.forEach(pairing::pairBy);
    return pairing.moves;
  }

  static SiteId withoutTwin(SiteId id) {
    return new SiteId(id.path(), id.symbol(), id.hash(), 0);
  }

  static String memberName(SiteId id) {
    return id.symbol().substring(id.symbol().lastIndexOf('.') + 1);
  }

  private static Set<Construct> constructs(Collection<SiteId> ids) {
    return ids.stream().sorted().collect(groupingBy(Moves::withoutTwin)).values().stream()
        .map(Construct::new)
        .collect(toCollection(HashSet::new));
  }

  private void pairBy(Function<SiteId, String> likeness) {
    Function<Construct, String> key = each -> each.first().hash() + likeness.apply(each.first());
    Map<String, List<Construct>> targets = after.stream().collect(groupingBy(key));
    before.stream()
        .collect(groupingBy(key))
        .forEach((shared, sources) -> pair(sources, targets.getOrDefault(shared, List.of())));
  }

  /** Namesakes in several folders pair up only if each is the other's nearest. */
  private void pair(List<Construct> sources, List<Construct> targets) {
    boolean namesakes =
        Stream.concat(sources.stream(), targets.stream())
                .map(each -> each.first().symbol())
                .distinct()
                .count()
            == 1;
    if (sources.size() != targets.size() || (sources.size() > 1 && !namesakes)) {
      return;
    }
    for (Construct source : sources) {
      nearest(source, targets)
          .filter(target -> nearest(target, sources).equals(Optional.of(source)))
          .filter(target -> target.numbers().equals(source.numbers()))
          .filter(target -> target.first().twin() <= 1)
          .ifPresent(target -> move(source, target));
    }
  }

  private static Optional<Construct> nearest(Construct to, List<Construct> others) {
    Map<Integer, List<Construct>> byScore =
        others.stream()
            .collect(
                groupingBy(
                    other -> PathChange.between(to.first().path(), other.first().path()).kept()));
    List<Construct> best = new TreeMap<>(byScore).lastEntry().getValue();
    return best.size() == 1 ? Optional.of(best.get(0)) : Optional.empty();
  }

  private void move(Construct source, Construct target) {
    before.remove(source);
    after.remove(target);
    for (int i = 0; i < source.ids().size(); i++) {
      moves.put(source.ids().get(i), target.ids().get(i));
    }
  }
}
