package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;

/** State that lasts from one attempt to the next, as a local or a field. */
record Variable(String type, String name, String initial) {
  static String locals(List<Variable> state) {
    return each(state, one -> "%s %s = %s;".formatted(one.type, one.name, one.initial));
  }

  static String fields(List<Variable> state) {
    return each(state, one -> "private %s %s;".formatted(one.type, one.name));
  }

  static String assignments(List<Variable> state) {
    return each(state, one -> "%s = %s;".formatted(one.name, one.initial));
  }

  private static String each(List<Variable> state, Function<Variable, String> statement) {
    return state.stream().map(statement).collect(joining("\n"));
  }
}
