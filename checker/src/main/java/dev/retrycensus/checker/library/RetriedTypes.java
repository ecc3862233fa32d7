package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the failures that one policy retries. */
final class RetriedTypes {
  private final List<String> types = new ArrayList<>();
  private final List<String> others = new ArrayList<>();
  private boolean isOpen;

  /** The value of an argument. Anything but types is a test that is not read. */
  void addTypes(@Nullable Object value) {
    if (value instanceof Argument.Types given) {
      given.names().forEach(name -> types.add(Operation.nameOf(name)));
    } else {
      isOpen = true;
    }
  }

  /** These leave the library's default in force. */
  void add(List<String> names) {
    others.addAll(names);
  }

  /** Null if they are not known. */
  @Nullable List<String> names(Formula formula, FormulaVariables variables) {
    Optional<List<String>> thrown =
        !types.isEmpty()
            ? Optional.of(types)
            : formula.all(Formula.RetriesByDefault.class).stream()
                .filter(one -> one.condition().in(variables) == 1)
                .findFirst()
                .map(Formula.RetriesByDefault::names);
    return isOpen || variables.has("asks") || thrown.isEmpty()
        ? null
        : Stream.concat(thrown.get().stream(), others.stream())
            .filter(name -> !name.equals("nothing"))
            .toList();
  }
}
