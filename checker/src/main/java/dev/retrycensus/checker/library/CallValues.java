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
  private final @Nullable Configuration configuration;
  private final String profile;
  private final Set<String> otherProfiles;

  /**
   * With no {@code configuration}, a placeholder is unknown. The profiles that give a placeholder
   * another value are added to {@code otherProfiles}.
   */
  CallValues(
      PolicyUse use,
      @Nullable Configuration configuration,
      String profile,
      Set<String> otherProfiles) {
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
        .anyMatch(one -> one.starts() == starts && mayBe(one.call(), call));
  }

  static boolean mayBe(Signature signature, Call call) {
    return fit(signature, call) != Fit.NO;
  }

  void bind(PolicyExtent extent, FormulaVariables variables, OpenQuestions questions) {
    for (int i = 0; i < use.calls().size(); i++) {
      bind(i, extent.overloadsAt(i), variables, questions);
      if (extent.contains(i)) {
        bindFailures(i, extent.formula(), variables);
      }
    }
  }

  private void bindFailures(int index, Formula formula, FormulaVariables variables) {
    Call call = use.calls().get(index);
    for (Formula.RetriesOn on : formula.all(Formula.RetriesOn.class)) {
      if (mayBe(on.call(), call)) {
        variables.retried().add(on.names());
        call.arguments().stream()
            .filter(any -> on.names().isEmpty())
            .forEach(argument -> variables.retried().addTypes(argument.value()));
      }
    }
  }

  private void bind(
      int index, List<Signature> overloads, FormulaVariables variables, OpenQuestions questions) {
    Call call = use.calls().get(index);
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
    return configuration != null
        && given instanceof String text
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
    if (configuration != null && given instanceof String text && text.contains("${")) {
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
        LibraryRule.matches(signature.name(), call.name())
            && (signature.qualifier().isEmpty()
                || (call.qualifier().isEmpty() && !signature.qualifier().contains("*"))
                || LibraryRule.matches(signature.qualifier(), call.qualifier()));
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
    } else if (parameter.type().equals("function")) {
      return Argument.FUNCTION.equals(value) || value instanceof Argument.Types ? Fit.YES : Fit.NO;
    } else if (parameter.type().equals("count")) {
      return value instanceof Argument.Count ? Fit.YES : Fit.NO;
    } else if (parameter.type().equals("named")) {
      return argument.code().endsWith(parameter.variable()) ? Fit.YES : Fit.NO;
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
