package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;
import static dev.retrycensus.checker.oracle.JavaText.lines;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A class that each caller constructs, configures and perhaps extends in its own way. */
final class Host {
  private enum Constructor {
    ASSIGNS,
    CALLS_INIT,
    CALLS_SUPER
  }

  private enum Subclass {
    ANONYMOUS,
    NAMED
  }

  private final Draft draft;
  private final String name;
  private final List<Parameter> parameters = new ArrayList<>();
  private final List<Parameter> defaults = new ArrayList<>();
  private final Map<String, List<String>> setterCalls = new HashMap<>();
  private final Map<String, List<String>> overrides = new HashMap<>();
  private boolean isAbstract;

  Host(Draft draft, String name) {
    this.draft = draft;
    this.name = name;
  }

  String name() {
    return name;
  }

  void add(String... members) {
    draft.add(name, members);
  }

  /** Returns the field that the constructor stores the parameter in. */
  String inject(Parameter parameter) {
    parameters.add(parameter);
    return parameter.name();
  }

  /** The same for a value that one constructor hands to another, with {@code this(...)}. */
  String injectDefault(String type, String field, String value) {
    defaults.add(new Parameter(type, field, caller -> value));
    return field;
  }

  boolean takes(String parameter) {
    return parameters.stream().anyMatch(one -> one.name().equals(parameter));
  }

  void callSetter(String caller, String call) {
    setterCalls.computeIfAbsent(caller, key -> new ArrayList<>()).add(call);
  }

  /**
   * Declares a method that returns another expression for each caller. It is abstract, or has the
   * first caller's expression and is overridden for the others.
   */
  void overridable(String signature, UnaryOperator<String> result) {
    boolean hasBody = draft.choices().oneIn(2);
    isAbstract |= !hasBody;
    if (!hasBody) {
      add("abstract " + signature + ";");
    }
    for (String caller : draft.callers()) {
      String method = block(signature, "return " + result.apply(caller) + ";");
      if (hasBody && caller.equals(draft.callers().get(0))) {
        add(Program.markLines(method, List.of(caller)));
      } else {
        overrides.computeIfAbsent(caller, key -> new ArrayList<>()).add("@Override\n" + method);
      }
    }
  }

  /** Writes the constructors, once every value has been asked for. */
  void finish() {
    List<Parameter> all = Stream.concat(parameters.stream(), defaults.stream()).toList();
    String header = (isAbstract ? "abstract class " : "class ") + name;
    draft.declare(name, header);
    if (all.isEmpty()) {
      return;
    }
    String declared = "(" + Parameter.declared(all) + ")";
    String passed = "(" + Parameter.passedOn(all) + ");";
    switch (draft.choices().pick(Constructor.ASSIGNS)) {
      case ASSIGNS ->
          add(
              Parameter.fields("private final", all),
              block(name + declared, Parameter.stored(all)));
      case CALLS_INIT ->
          add(
              Parameter.fields("private", all),
              block(name + declared, "init" + passed),
              block("private void init" + declared, Parameter.stored(all)));
      case CALLS_SUPER -> {
        String base = "Abstract" + name;
        draft.declare(name, header + " extends " + base);
        draft.declare(base, "abstract class " + base);
        draft.add(
            base,
            Parameter.fields("protected final", all),
            block(base + declared, Parameter.stored(all)));
        add(block(name + declared, "super" + passed));
      }
    }
    if (!defaults.isEmpty()) {
      String arguments =
          Stream.of(Parameter.passedOn(parameters), Parameter.givenBy("", defaults))
              .filter(text -> !text.isEmpty())
              .collect(joining(", "));
      add(block(name + "(" + Parameter.declared(parameters) + ")", "this(" + arguments + ");"));
    }
  }

  /** Statements that leave the caller's instance in a new variable. */
  String construction(String caller, String variable) {
    String arguments = "(" + Parameter.givenBy(caller, parameters) + ")";
    String creation = "new " + name + arguments;
    if (overrides.containsKey(caller)) {
      String methods = String.join("\n\n", overrides.get(caller));
      creation =
          switch (draft.choices().pick(Subclass.values())) {
            case ANONYMOUS -> block(creation, methods);
            case NAMED -> "new " + subclass(caller, methods) + arguments;
          };
    }
    return lines(
        "%s %s = %s;".formatted(name, variable, creation),
        setterCalls.getOrDefault(caller, List.of()).stream()
            .map(call -> variable + "." + call + ";")
            .collect(joining("\n")));
  }

  private String subclass(String caller, String methods) {
    String subclass = caller + name;
    draft.declare(subclass, "class " + subclass + " extends " + name);
    draft.reserve(subclass, caller);
    draft.add(
        subclass,
        block(
            subclass + "(" + Parameter.declared(parameters) + ")",
            "super(" + Parameter.passedOn(parameters) + ");"),
        methods);
    return subclass;
  }
}
