package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A parameter of a constructor or of the sender's method.
 *
 * @param argument what each caller passes, by the caller's name
 */
record Parameter(String type, String name, UnaryOperator<String> argument) {
  /** Asks for each caller's argument once, so that {@code draw} may be random or add code. */
  static Parameter drawn(String type, String name, Draft draft, UnaryOperator<String> draw) {
    Map<String, String> arguments = new HashMap<>();
    draft.callers().forEach(caller -> arguments.put(caller, draw.apply(caller)));
    return new Parameter(type, name, arguments::get);
  }

  static String declared(List<Parameter> parameters) {
    return parameters.stream().map(one -> one.type + " " + one.name).collect(joining(", "));
  }

  static String passedOn(List<Parameter> parameters) {
    return parameters.stream().map(Parameter::name).collect(joining(", "));
  }

  static String givenBy(String caller, List<Parameter> parameters) {
    return parameters.stream().map(one -> one.argument.apply(caller)).collect(joining(", "));
  }

  /** Statements that store each in the field of its name. */
  static String stored(List<Parameter> parameters) {
    return parameters.stream()
        .map(one -> "this.%1$s = %1$s;".formatted(one.name))
        .collect(joining("\n"));
  }

  static String fields(String modifiers, List<Parameter> parameters) {
    return parameters.stream()
        .map(one -> "%s %s %s;".formatted(modifiers, one.type, one.name))
        .collect(joining("\n"));
  }
}
