package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.JdkMethods;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.words.Units;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The values that the tree gives to some expressions, such as the arguments of a library's policy.
 */
public final class SettingValues {
  private SettingValues() {}

  /**
   * The values for one caller, construction or profile.
   *
   * @param values one for each expression: what {@link JdkMethods} takes, an enum constant's name,
   *     or empty
   */
  public record Case(String name, List<Optional<Object>> values, List<Schedule.Input> restsOn) {}

  /** A value that a config file or an annotation gives, and where. */
  public record Configured(Object value, String path, int line) {}

  /** What a lookup by key finds, or a framework gives to a declaration, under every profile. */
  public static List<Configured> configured(Node code, Slice slice, Configuration configuration) {
    Subject subject = subject(slice, configuration, Assumptions.none());
    List<Configured> found = new ArrayList<>();
    Contexts contexts = new Contexts();
    Optional<List<Integer>> picks = Optional.of(List.of());
    for (int tried = 0; picks.isPresent() && tried < Contexts.MOST; tried++) {
      Run run = new Run(subject, Plan.FIRST.in(picks.get()));
      try {
        Lookups lookups = run.sources.lookups();
        Value value =
            (code instanceof MethodCallExpr call
                    ? lookups.call(call, Frame.around(call, 0))
                    : lookups.injected(code, Variable.declaredBy(code)))
                .orElse(Value.UNKNOWN);
        Object content = value.content();
        Value.Origin origin = value.origin();
        if (content != null && origin != null) {
          found.add(
              new Configured(
                  content instanceof Value.Named named ? named.name() : content,
                  origin.path(),
                  origin.line()));
        }
      } catch (Jump noValue) {
        // Its default comes from code that nothing calls.
      }
      picks = contexts.after(run.trace, null);
    }
    return found;
  }

  /** At least one. If there are too many to go through, nothing is known in the last. */
  public static List<Case> of(
      List<Expression> code, Slice slice, Configuration configuration, Assumptions assumptions) {
    Subject subject = subject(slice, configuration, assumptions);
    List<Case> cases = new ArrayList<>();
    Contexts contexts = new Contexts();
    Optional<List<Integer>> picks = Optional.of(List.of());
    for (int tried = 0;
        picks.isPresent() && tried < Contexts.MOST && !subject.surroundings().budget().isSpent();
        tried++) {
      Run run = new Run(subject, Plan.FIRST.in(picks.get()));
      try {
        Case found = evaluate(code, run);
        cases.add(found);
        picks = contexts.after(run.trace, found.values());
      } catch (Jump.Stop deadEnd) {
        // Code that nothing calls gives no case.
        picks = contexts.after(run.trace, null);
      }
    }
    if (cases.isEmpty() || picks.isPresent()) {
      cases.add(new Case("elsewhere", code.stream().map(Program::constant).toList(), List.of()));
    }
    return cases;
  }

  private static Subject subject(
      Slice slice, Configuration configuration, Assumptions assumptions) {
    Repetition nothing =
        new Repetition(Repetition.Kind.UNSEEN, slice.site(), null, Syntax.identitySet());
    return new Subject(
        slice, nothing, null, new Subject.Surroundings(configuration, assumptions, new Budget()));
  }

  private static Case evaluate(List<Expression> code, Run run) {
    IdentityHashMap<Node, Frame> frames = new IdentityHashMap<>();
    List<Optional<Object>> values = new ArrayList<>();
    List<Schedule.Input> restsOn = new ArrayList<>();
    for (Expression expression : code) {
      Frame frame =
          frames.computeIfAbsent(
              Branches.function(expression).orElseGet(expression::findRootNode),
              function -> Frame.around(expression, 0));
      Value value;
      try {
        value = run.expressions.evaluate(expression, frame);
      } catch (Jump.Thrown thrown) {
        value = Value.UNKNOWN;
      }
      Object content = value.has(Value.Trait.CLOCK) ? null : value.content();
      boolean isPlain =
          value.amount() != null
              || content instanceof String
              || content instanceof Boolean
              || content instanceof TimeUnit
              || content instanceof ChronoUnit;
      values.add(
          content instanceof Value.Named named
              ? Optional.of(named.name())
              : Optional.ofNullable(isPlain ? content : null));
      Value.Origin origin = value.origin();
      if (content != null
          && value.amount() != null
          && origin != null
          && Syntax.mentionsVariable(
              expression, variable -> variable.kind() != Variable.Kind.FOREIGN)) {
        restsOn.add(
            new Schedule.Input(
                Code.text(expression)
                    + " = "
                    + Units.show(content)
                    + (origin.how().isEmpty() ? "" : ", " + origin.how()),
                origin.path(),
                origin.line()));
      }
    }
    return new Case(String.join(", ", run.trace.contextNames), values, restsOn);
  }
}
