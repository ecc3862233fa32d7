package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.IfStmt;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a retry does by running its slice, once for each way in which it is repeated and
 * each set of settings that the tree gives it. It compiles nothing, and runs none of the tree's
 * code but by reading it. Not for several threads at once.
 */
public final class Interpreter {
  private static final int MOST_REPETITIONS = 12;

  /**
   * So many sets of settings are tried on a repetition before it counts as none that a failure
   * takes.
   */
  private static final int MOST_MISSES = 3;

  private final Slice slice;
  private final Subject.Surroundings surroundings;
  private final List<Subject> subjects = new ArrayList<>();
  private final List<CaseRuns> cases = new ArrayList<>();
  private final List<Schedule.Case> schedules = new ArrayList<>();

  /**
   * The object of a backoff class to run with.
   *
   * @param code makes and configures it
   * @param isUse whether a call into the class is one on this object
   */
  public record Policy(Expression code, Predicate<Node> isUse) {}

  public Interpreter(
      Slice slice, @Nullable Policy policy, Configuration configuration, Assumptions assumptions) {
    this.slice = slice;
    surroundings = new Subject.Surroundings(configuration, assumptions, new Budget());
    Expression object = policy == null ? null : policy.code();
    List<Repetition> repetitions =
        Repetitions.of(slice, policy == null ? use -> true : policy.isUse());
    for (Repetition repetition : repetitions.stream().limit(MOST_REPETITIONS).toList()) {
      Subject subject = new Subject(slice, repetition, object, surroundings);
      if (!follow(subject) && subject.isInSight() && !Syntax.isLoop(slice.site())) {
        // What looked like a repetition is none that a failure takes.
        follow(new Subject(slice, Repetitions.unseen(slice), object, surroundings));
      }
    }
    if (repetitions.size() > MOST_REPETITIONS) {
      schedules.add(
          new Schedule.Case(
              "elsewhere", Schedule.unknown("it is repeated in more places than are followed")));
    }
  }

  public Schedule schedule() {
    if (schedules.isEmpty()) {
      return Schedule.unknown(
          surroundings.budget().isSpent()
              ? Budget.SPENT
              : "with the tree's values, no failure leads through the site");
    }
    return Schedule.worstOf(schedules.stream().distinct().toList());
  }

  /**
   * Each kind once. Where the repetition is out of sight, an overflow is one only if {@code
   * mayBeLimited} is false.
   */
  public List<Caution> cautions(boolean mayBeLimited) {
    Map<Caution.Kind, Caution> found = new EnumMap<>(Caution.Kind.class);
    for (CaseRuns runs : cases) {
      for (Caution caution : Cautions.of(runs)) {
        boolean needsManyAttempts =
            caution.kind() == Caution.Kind.OVERFLOW
                || (caution.kind() == Caution.Kind.WAIT_THROWS && runs.shown().roundCount() > 1);
        if (!needsManyAttempts || runs.subject().isInSight() || !mayBeLimited) {
          found.putIfAbsent(caution.kind(), caution);
        }
      }
    }
    return List.copyOf(found.values());
  }

  /** The loops and functions that were found to repeat the site. */
  public List<Repetition> repetitions() {
    return subjects.stream().filter(Subject::isInSight).map(Subject::repetition).toList();
  }

  /** The delays of the case that waits longest. */
  public Forecast forecast() {
    CaseRuns worst =
        cases.stream()
            .max(Comparator.comparing((CaseRuns runs) -> runs.schedule().longestWaitMs()))
            .orElse(null);
    Counter counter = slice.counter().orElse(null);
    if (worst == null || counter == null) {
      return Forecasts.none(
          counter == null
              ? "no operand was found that counts attempts"
              : schedule().lacks().get(0));
    }
    return Forecasts.of(
        worst
            .subject()
            .run(worst.shown().plan.without(Plan.Option.SHORT).with(Plan.Option.FORECAST)),
        counter);
  }

  /**
   * Whether the waits can go on growing although a limit on attempts is met: by another way round,
   * or in the next pass.
   */
  public boolean outlastsLimit() {
    return !cases.isEmpty()
        && cases.stream().allMatch(runs -> runs.escape().isPresent() || runs.carriesOver());
  }

  /**
   * Whether runs show that a test does not end the retry. They are made with trial values for what
   * is unknown, and with the other limits out of the way.
   *
   * @param limit as it must be for there to be another attempt
   */
  public boolean disobeys(Term limit, List<Term> others) {
    List<CaseRuns> relevant =
        cases.stream()
            .filter(
                runs ->
                    runs.subject().isInSight() && runs.subject().statements().holds(limit.atom()))
            .toList();
    return !relevant.isEmpty()
        && limit.atom().isBinaryExpr()
        && relevant.stream().noneMatch(runs -> changesElsewhere(limit.atom(), runs.subject()))
        && relevant.stream()
            .allMatch(
                runs ->
                    !Code.isSame(runs.shown().lastTest, limit.atom())
                        || runs.shown().end != Trace.End.STOPPED)
        && relevant.stream()
            .allMatch(
                runs -> {
                  CaseRuns trial =
                      runs.schedule().attempts().equals(Figure.NO_LIMIT_SEEN)
                          ? runs
                          : trial(runs, others);
                  return trial.schedule().attempts().equals(Figure.NO_LIMIT_SEEN)
                      && trial.shown().choices.stream()
                          .noneMatch(choice -> bearsOn(choice.at(), limit.atom()));
                });
  }

  /**
   * Whether runs show that the waits grow past every clamp, once the limits on attempts are out of
   * the way.
   */
  public boolean outgrowsClamps(List<Term> limits) {
    return !cases.isEmpty()
        && cases.stream()
            .allMatch(
                runs -> {
                  if (runs.shown().end == Trace.End.ENDLESS
                      && runs.schedule().longestWaitMs() instanceof Figure.Known) {
                    return false;
                  }
                  CaseRuns trial = trial(runs, limits);
                  return trial.shown().end == Trace.End.ENDLESS
                      && trial.figures().keepsGrowing()
                      && trial.shown().choices.stream()
                          .noneMatch(
                              choice ->
                                  choice.asked().lack() != null
                                      || choice.asked().has(Value.Trait.SITE));
                });
  }

  /** As {@link RecordedRuns} has it. {@code limits} are the tests that end the retry. */
  public Optional<String> recorded(List<Term> limits) {
    return (schedules.size() > cases.size()
            || schedule().figures().stream().anyMatch(Figure::isUnknown))
        ? Optional.empty()
        : RecordedRuns.of(cases, limits);
  }

  /**
   * Whether the runs can say anything of this code: they have come by it, or have made their waits
   * beside it.
   */
  public boolean covers(Node code) {
    return cases.stream()
        .anyMatch(
            runs ->
                runs.subject().statements().holds(code)
                    || (runs.shown().hasWaits
                        && Syntax.contains(runs.subject().repetition().scope(), code)));
  }

  /** Returns whether a failure leads through the site. */
  private boolean follow(Subject subject) {
    int before = cases.size();
    Contexts contexts = new Contexts();
    int misses = 0;
    Optional<List<Integer>> picks = Optional.of(List.of());
    for (int tried = 0; picks.isPresent() && !surroundings.budget().isSpent(); tried++) {
      if (misses == MOST_MISSES && cases.size() == before) {
        break;
      }
      if (tried == Contexts.MOST) {
        schedules.add(
            new Schedule.Case(
                "elsewhere",
                Schedule.unknown("its settings come from more places than are followed")));
        break;
      }
      Paths paths = Paths.of(subject, Plan.FIRST.in(picks.get()));
      Trace main = paths.main();
      List<?> result = null;
      if (main.passedSite()
          && main.end != Trace.End.DEAD_END
          && (main.cameBack()
              || main.lastTest != null
              || main.escaped != null
              || Syntax.isLoop(slice.site()))) {
        CaseRuns runs = new CaseRuns(subject, paths);
        cases.add(runs);
        Schedule schedule = runs.schedule();
        result = List.of(schedule.figures(), Optional.ofNullable(schedule.jitter()));
        schedules.add(new Schedule.Case(runs.name(), schedule));
      }
      misses += result == null && main.end != Trace.End.DEAD_END ? 1 : 0;
      picks = contexts.after(main, result);
    }
    if (surroundings.budget().isSpent()) {
      schedules.add(new Schedule.Case("elsewhere", Schedule.unknown(Budget.SPENT)));
    }
    if (cases.size() > before) {
      subjects.add(subject);
    }
    return cases.size() > before;
  }

  private static CaseRuns trial(CaseRuns runs, List<Term> outOfTheWay) {
    IdentityHashMap<Node, Boolean> forced = new IdentityHashMap<>();
    outOfTheWay.forEach(term -> forced.put(term.atom(), term.holds()));
    Plan plan =
        Plan.FIRST.in(runs.shown().plan.contexts()).with(Plan.Option.TRIAL_VALUES).forcing(forced);
    Paths paths = Paths.of(runs.subject(), plan);
    return paths.main().passedSite() ? new CaseRuns(runs.subject(), paths) : runs;
  }

  /**
   * Whether an undecided condition is the test, is joined to it, or decides if it is made at all.
   */
  private static boolean bearsOn(Node choice, Expression test) {
    if (!(choice instanceof Expression condition)) {
      return false;
    }
    Expression whole = Syntax.largestAround(condition);
    return Syntax.contains(Syntax.parent(whole) instanceof IfStmt branch ? branch : whole, test);
  }

  /** Whether the test reads a field that code outside the runs moves, such as a cached time. */
  private static boolean changesElsewhere(Expression test, Subject subject) {
    return Syntax.mentionsVariable(
        test,
        variable ->
            variable.outlivesCall()
                && variable.writes().stream()
                    .anyMatch(
                        write ->
                            (write.kind() != Write.Kind.SET || Names.isClock(variable.name()))
                                && !subject.statements().holds(write.code())));
  }
}
