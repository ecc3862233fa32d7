package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Value;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The values that one run found in the fields, parameters and results that its retry read. */
final class Reads {
  /** By a field, or by the local that took the value. */
  final Map<Object, Set<Value>> steady = new HashMap<>();

  /** Those that held something which the run did not know. */
  final Set<Object> open = new HashSet<>();

  /** Those that held something which differs from one attempt to the next. */
  final Set<Object> moving = new HashSet<>();

  void note(Object source, Value read) {
    Value value = snapshot(read);
    if (value.moves() || value.has(Value.Trait.RANDOM) || value.has(Value.Trait.SITE)) {
      moving.add(source);
    } else if (isPlain(value.content())) {
      steady.computeIfAbsent(source, key -> new LinkedHashSet<>()).add(value);
    } else {
      open.add(source);
    }
  }

  void addAll(Reads other) {
    other.steady.forEach(
        (source, values) ->
            steady.computeIfAbsent(source, key -> new LinkedHashSet<>()).addAll(values));
    open.addAll(other.open);
    moving.addAll(other.moving);
  }

  /** An enum's constant by its name, and an atomic by what it holds now. */
  private static Value snapshot(Value value) {
    if (value.content() instanceof Instance object && object.constant != null) {
      return value.holding(new Symbol(object.constant.name()));
    }
    return StandIns.inAtomic(value).orElse(value);
  }

  static boolean isPlain(Object content) {
    return content instanceof Number
        || content instanceof Duration
        || content instanceof Boolean
        || content instanceof String
        || content instanceof Symbol
        || content instanceof Enum
        || content == Nothing.NULL;
  }
}
