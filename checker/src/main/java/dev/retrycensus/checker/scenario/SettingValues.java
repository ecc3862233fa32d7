package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.Units;
import java.text.SimpleDateFormat;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;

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

  private record Values(List<Value> all) {}

  /** At least one, and in it no value for an expression that no run comes to. */
  public static List<Case> of(Tree tree, List<Point> code, Assumptions assumptions) {
    Subject subject = subject(tree, code.get(0), assumptions);
    List<Cases.Case<Values>> cases;
    try {
      cases =
          Cases.farOrNear(
              subject,
              own ->
                  Cases.of(
                      own.slice(),
                      own.budget(),
                      picks -> evaluate(own, Plan.of(picks).with(Plan.Option.STEER), code)));
    } catch (Budget.Spent spent) {
      cases = List.of();
    }
    // Code that nothing calls gives no case, unless there is no other.
    Predicate<Cases.Case<Values>> isUsed =
        one -> one.value().all().stream().noneMatch(Reasons::isUnused);
    List<Cases.Case<Values>> used =
        cases.stream().anyMatch(isUsed) ? cases.stream().filter(isUsed).toList() : cases;
    return used.isEmpty()
        ? List.of(new Case("", Collections.nCopies(code.size(), Optional.empty()), List.of()))
        : used.stream().map(one -> caseOf(one.name(), code, one.value().all())).toList();
  }

  private static Subject subject(Tree tree, Point near, Assumptions assumptions) {
    Site site = new Site(Site.Kind.LOOP, near.span(), near, null);
    return new Subject(
        tree, site, Repetitions.unseen(near), assumptions, new Budget(near.span(), Budget.STEPS));
  }

  /** The expressions of one block, such as the arguments of a call, take one run. */
  private static Optional<Values> evaluate(Subject subject, Plan plan, List<Point> code) {
    Map<Block, List<Point>> blocks =
        code.stream()
            .collect(Collectors.groupingBy(Point::block, LinkedHashMap::new, Collectors.toList()));
    Map<Point, Value> found = new HashMap<>();
    for (List<Point> together : blocks.values()) {
      Trace trace;
      int before;
      do {
        before = subject.slice().size();
        together.forEach(found::remove);
        Run run = new Run(subject, plan);
        trace =
            run.watching(
                () ->
                    run.entries.valuesAt(
                        together,
                        (point, value) -> {
                          found.put(point, value);
                          run.need(value);
                        }));
      } while (subject.slice().size() != before);
      plan.picks().met(trace.picks);
      if (trace.end == Trace.End.DEAD_END && trace.escaped == null && !trace.picks.isEmpty()) {
        return Optional.empty();
      }
    }
    return Optional.of(
        new Values(code.stream().map(point -> found.getOrDefault(point, Value.NONE)).toList()));
  }

  private static Case caseOf(String name, List<Point> code, List<Value> values) {
    List<Schedule.Input> restsOn = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Value value = values.get(i);
      Span span = code.get(i).span();
      Value.Origin origin = value.origin();
      boolean isSpelledOut =
          origin instanceof Value.Origin.InCode own
              && span.contains(own.span())
              && own.how().isEmpty();
      if (origin != null && value.amount() != null && !value.has(Trait.CLOCK) && !isSpelledOut) {
        restsOn.add(
            new Schedule.Input(
                span.text()
                    + " = "
                    + Units.show(value.content())
                    + (origin.how().isEmpty() ? "" : ", " + origin.how()),
                origin.path(),
                origin.line()));
      }
    }
    return new Case(name, values.stream().map(SettingValues::plain).toList(), restsOn);
  }

  private static Optional<Object> plain(Value value) {
    Object content = value.content();
    if (content instanceof Instance object && object.constant != null) {
      return Optional.of(object.constant.name());
    }
    if (content instanceof Symbol symbol) {
      return Optional.<Object>of(symbol.name())
          .filter(any -> !Vocabulary.namesSetting(symbol.name()));
    }
    boolean isPlain =
        value.amount() != null
            || content instanceof String
            || content instanceof Boolean
            || content instanceof TimeUnit
            || content instanceof ChronoUnit
            || content instanceof DateTimeFormatter
            || content instanceof SimpleDateFormat;
    return Optional.of(content)
        .filter(any -> isPlain && (!value.has(Trait.CLOCK) || content instanceof Temporal));
  }
}
