package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Search;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which caller, construction, implementation or profile one case takes its values from. What it
 * does not fix takes its first option, and is noted, so that the other options get cases too.
 */
final class Picks {
  /** {@code name} says what was taken, for people. */
  record Pick(int option, int options, String name) {}

  private final Map<Object, Integer> fixed;
  private final Map<Object, Pick> met = new LinkedHashMap<>();
  private final Map<Object, Trace> runs = new HashMap<>();

  /** Set where there are too many cases, so that whatever has several options is unknown. */
  private final @Nullable Cutoff refusal;

  private Picks(Map<Object, Integer> fixed, @Nullable Cutoff refusal) {
    this.fixed = fixed;
    this.refusal = refusal;
  }

  static Picks first() {
    return new Picks(Map.of(), null);
  }

  static Picks refusing(Cutoff why) {
    return new Picks(Map.of(), why);
  }

  Optional<Cutoff> refusal() {
    return Optional.ofNullable(refusal);
  }

  /** One of the options, unless the case refuses to take any. It is noted in {@code taken}. */
  <T> Search<T> among(
      Object key, List<T> options, Function<T, String> name, Map<Object, Pick> taken) {
    if (options.size() == 1) {
      return Search.of(options);
    }
    if (refusal != null) {
      return new Search.Stopped<>(refusal);
    }
    int option = Math.min(fixed.getOrDefault(key, 0), options.size() - 1);
    taken.computeIfAbsent(
        key, any -> new Pick(option, options.size(), name.apply(options.get(option))));
    return Search.of(List.of(options.get(option)));
  }

  /**
   * A case is gone through again whenever the slice has grown, and most of its runs are then the
   * same.
   */
  Map<Object, Trace> runs() {
    return runs;
  }

  void met(Map<Object, Pick> picks) {
    picks.forEach(met::putIfAbsent);
  }

  void forget() {
    met.clear();
  }

  String name() {
    return met.values().stream().map(Pick::name).distinct().collect(Collectors.joining(", "));
  }

  /** The cases that agree with this one up to a pick that it left open, and differ there. */
  List<Picks> siblings() {
    List<Picks> siblings = new ArrayList<>();
    Map<Object, Integer> before = new HashMap<>(fixed);
    met.forEach(
        (key, pick) -> {
          for (int option = 1; !fixed.containsKey(key) && option < pick.options(); option++) {
            Map<Object, Integer> other = new HashMap<>(before);
            other.put(key, option);
            siblings.add(new Picks(other, refusal));
          }
          before.put(key, pick.option());
        });
    return siblings;
  }
}
