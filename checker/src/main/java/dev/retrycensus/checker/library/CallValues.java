package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.library.Formula.Parameter;
import dev.retrycensus.checker.library.Formula.Signature;
import dev.retrycensus.checker.library.FormulaValue.Written;
import dev.retrycensus.checker.library.Limit.InCall;
import dev.retrycensus.checker.source.Configuration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sets a formula's variables from Java code. The calls run in order, so the last setter wins. */
final class CallValues {
  private enum Fit {
    NO,
    PERHAPS,
    YES
  }

  private final PolicyUse use;
  private final Configuration configuration;
  private final String profile;
  private final Set<String> otherProfiles;

  /** The profiles that give a placeholder another value are added to {@code otherProfiles}. */
  CallValues(
      PolicyUse use, Configuration configuration, String profile, Set<String> otherProfiles) {
    this.use = use;
    this.configuration = configuration;
    this.profile = profile;
    this.otherProfiles = otherProfiles;
  }

  /** The overloads that the call may be, the first that it surely is being the last. */
  static List<Signature> overloads(Formula formula, Call call) {
    List<Signature> possible = new ArrayList<>();
    for (Signature signature : formula.all(Signature.class)) {
      Fit fit = fit(signature, call);
      if (fit != Fit.NO) {
        possible.add(signature);
      }
      if (fit == Fit.YES) {
        break;
      }
    }
    return possible;
  }

  static boolean isBoundary(Formula formula, Call call, boolean starts) {
    return formula.all(Formula.Boundary.class).stream()
        .anyMatch(one -> one.starts() == starts && fit(one.call(), call) != Fit.NO);
  }

  void bind(int index, Formula formula, FormulaVariables variables, OpenQuestions questions) {
    Call call = use.calls().get(index);
    List<Signature> overloads = overloads(formula, call);
    if (overloads.isEmpty()) {
      return;
    }
    String question = "which overload of " + call.name() + " is meant, as its arguments would show";
    Signature signature = overloads.get(questions.choose(overloads.size(), question));
    for (int i = 0; i < signature.parameters().size(); i++) {
      Parameter parameter = signature.parameters().get(i);
      Object given = call.arguments().get(i).value();
      // Libraries take null, and annotations an empty string, for "not set".
      if (parameter.binds() && (Argument.NULL.equals(given) || "".equals(given))) {
        variables.unset(parameter.variable());
      } else if (parameter.binds()) {
        FormulaValue value = value(index, i, parameter.type().equals("time"));
        if (!parameter.type().equals("suffixed") || !isBareNumber(given)) {
          variables.set(parameter.variable(), value);
        }
      }
    }
    Written whole = written(index, InCall.NO_ARGUMENT, call.name(), "");
    signature.assignments().stream()
        .filter(
            assignment ->
                assignment.value().variables().findFirst().map(variables::has).orElse(true))
        .forEach(assignment -> variables.assign(assignment, whole));
  }

  private boolean isBareNumber(@Nullable Object given) {
    return given instanceof String text
        && configuration
            .resolve(text, use.path(), profile, new ArrayList<>())
            .matches("\\s*\\d+\\s*");
  }

  private FormulaValue value(int index, int position, boolean inAnyUnit) {
    Call call = use.calls().get(index);
    Argument argument = call.arguments().get(position);
    boolean setter = call.arguments().size() == 1 && Character.isLowerCase(call.name().charAt(0));
    String name = setter ? call.name() : "argument " + (position + 1);
    Written written = written(index, position, name, argument.code());
    Object given = argument.value();
    String missing = argument.code();
    List<Schedule.Input> restsOn = new ArrayList<>();
    if (given instanceof String text && text.contains("${")) {
      List<Configuration.Entry> seen = new ArrayList<>();
      String resolved = configuration.resolve(text, use.path(), profile, seen);
      for (Configuration.Entry entry : seen) {
        otherProfiles.add(entry.profile());
        if (entry.profile().equals(profile)) {
          restsOn.add(KeyValues.input(entry));
        }
      }
      given = resolved;
      missing = FormulaValue.openPlaceholder(resolved).orElse(missing);
    }
    TimeUnit unit = argument.unit();
    double number =
        FormulaValue.numberOf(given) * ((inAnyUnit && unit != null) ? unit.toNanos(1) / 1e6 : 1);
    List<String> needs =
        Double.isNaN(number) ? List.of(FormulaValue.assumption(missing)) : List.of();
    return new FormulaValue(number, written, needs, restsOn);
  }

  private Written written(int index, int position, String name, String code) {
    int line = use.calls().get(index).line();
    return new Written(name, code, new InCall(index, position), use.path(), line);
  }

  private static Fit fit(Signature signature, Call call) {
    int count = signature.parameters().size();
    boolean named =
        signature.name().equals(call.name())
            && (signature.qualifier().isEmpty()
                || call.qualifier().isEmpty()
                || signature.qualifier().equals(call.qualifier()));
    int given = call.arguments().size();
    if (!named || given < count || (given > count && !signature.takesMore())) {
      return Fit.NO;
    }
    Fit worst = Fit.YES;
    for (int i = 0; i < count; i++) {
      Fit fit = fit(signature.parameters().get(i), call.arguments().get(i));
      worst = fit.compareTo(worst) < 0 ? fit : worst;
    }
    return worst;
  }

  private static Fit fit(Parameter parameter, Argument argument) {
    Object value = argument.value();
    if (!parameter.isConstant() && parameter.type().matches("|time|suffixed")) {
      return Fit.YES;
    } else if (value == null) {
      return Fit.PERHAPS;
    }
    boolean fits =
        switch (parameter.type()) {
          case "duration" -> value instanceof Duration;
          case "whole" -> value instanceof Long;
          case "fraction" -> value instanceof Double;
          case "unit" -> value instanceof TimeUnit;
          case "template" -> value instanceof String text && text.contains("#{");
          case "flag" -> value instanceof Boolean;
          default -> value.equals(parameter.variable());
        };
    return fits ? Fit.YES : Fit.NO;
  }
}
