package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.IfStmt;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.detect.loop.SecondTry;
import dev.retrycensus.checker.java.flow.Attempts;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Lifetime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a retry without a loop repeats, and what ends it. */
final class ReentryFacts extends Search {
  private final Slice slice;

  private final GuardBounds guards;

  ReentryFacts(Slice slice) {
    this.slice = slice;

    this.guards = new GuardBounds(slice);
    attempts().forEach(call -> note(Topic.RETRIED, "the attempt", call));
    if (testsCount(slice)) {
      note(Topic.RETRIED, "the caller makes the next attempt, while this allows it", slice.site());
      guards.judgeEitherWay((Expression) slice.site());
    } else {
      note(Topic.RETRIED, "the next attempt starts here", slice.site());
      for (Slice.Part part : parts()) {
        guards.judge(part);
        slice
            .guards(part)
            .forEach(
                guard ->
                    note(
                        Topic.EXIT,
                        "if " + Term.spell(guard.condition(), !guard.goesOn()),
                        guard.condition(),
                        ""));
      }
      secondTry()
          .map(this::ofSecondTry)
          .filter(schedule -> !schedule.attempts().isUnknown())
          .ifPresent(
              any ->
                  offer(
                      Lead.of(
                          Carrier.MAX_ATTEMPTS,
                          "the second try is written out, and no third follows",
                          List.of(slice.site()),
                          Route.HERE)));
    }
    include(guards.evidence());
  }

  /** The schedule, where no run can give it. */
  Optional<Schedule> withoutRuns() {
    return secondTry().map(this::ofSecondTry).or(() -> obstacle().map(Schedule::unknown));
  }

  private Optional<CatchClause> secondTry() {
    return slice.form() == Form.RECURSION
            && slice.site() instanceof MethodCallExpr call
            && !callsItself(call)
        ? SecondTry.handlerOf(call)
        : Optional.empty();
  }

  private static boolean callsItself(MethodCallExpr call) {
    return Program.callees(call).stream().anyMatch(callee -> Syntax.contains(callee, call));
  }

  /** Any other call in the clause may wait, or make an attempt of its own. */
  private Schedule ofSecondTry(CatchClause handler) {
    Node again = slice.site();
    List<MethodCallExpr> others =
        handler.findAll(MethodCallExpr.class).stream()
            .filter(
                call ->
                    !Syntax.contains(again, call)
                        && !Calls.makesText(call)
                        && !Operations.isInMessage(call))
            .toList();
    Node function = Branches.memberOf(again);
    boolean mayGoOn =
        others.stream()
            .anyMatch(
                call ->
                    call.getName().equals(((MethodCallExpr) again).getName())
                        || Program.callees(call).stream()
                            .anyMatch(callee -> Code.isSame(callee, function)));
    if (mayGoOn) {
      return Schedule.unknown("the tries are written out, and there may be more than two");
    }
    boolean mayWait =
        others.stream().anyMatch(call -> Syntax.begin(call).isBefore(Syntax.begin(again)));
    Figure wait = mayWait ? Figure.UNKNOWN : Figure.of(0);
    return new Schedule(
        wait,
        wait,
        Figure.of(2),
        wait,
        mayWait ? null : false,
        List.of(),
        mayWait ? List.of("the calls before the second try are not followed") : List.of(),
        List.of());
  }

  private Optional<String> obstacle() {
    if (testsCount(slice) || !(slice.site() instanceof MethodCallExpr call)) {
      return Optional.of("the work is one of many in a loop")
          .filter(any -> Branches.enclosing(slice.site(), Syntax::isLoop).isPresent());
    }
    // Whatever takes the work from a queue takes other work too, and may have limits of its own.
    if (parts().stream().anyMatch(part -> part.loop().isPresent())
        || (slice.form() == Form.REQUEUE
            && call.findAll(MethodCallExpr.class).stream().noneMatch(Calls::runsTask))) {
      return Optional.of("the work goes back to a queue or a worker, which is not followed");
    }
    return Optional.empty();
  }

  Story story() {
    Optional<CounterStory> count =
        guards.counters().stream()
            .findFirst()
            .map(counter -> new CounterStory(new Counter(counter, false)));
    Suggestion uncounted =
        slice.form() == Form.RECURSION
            ? new Suggestion(Lifetime.IN_CYCLE, "the recursion starts afresh with each call")
            : new Suggestion(null, "no counter was found");
    return new Story(
        count.map(CounterStory::suggestion).orElse(uncounted),
        count.map(story -> story.evidence().facts()).orElse(List.of()),
        List.of(),
        LoopFacts.cited(attempts()),
        false,
        Optional.empty());
  }

  /** Whether the site is the test of a count, and no call. */
  static boolean testsCount(Slice slice) {
    return slice.form() == Form.REQUEUE
        && Syntax.parent(slice.site()) instanceof IfStmt
        && Term.of((Expression) slice.site(), true).stream()
            .anyMatch(term -> term.order().isPresent());
  }

  /** The site, and the calls by which a failure gets to the helper that holds it. */
  private List<Slice.Part> parts() {
    Slice.Part own = new Slice.Part(slice.site(), Route.HERE);
    Callers callers = own.callers();
    if (!Attempts.before(slice.site()).isEmpty()) {
      return List.of(own);
    }
    Node helper = Branches.memberOf(slice.site());
    return Stream.concat(
            Stream.of(own),
            callers.calls().stream()
                .filter(call -> !Syntax.contains(helper, call.node()))
                .map(call -> new Slice.Part(call.node(), Route.HERE.through(call, callers))))
        .toList();
  }

  /** In the nearest function, on the way to the site, that makes one. */
  private List<MethodCallExpr> attempts() {
    return parts().stream()
        .map(part -> Attempts.before(part.anchor()))
        .filter(calls -> !calls.isEmpty())
        .findFirst()
        .orElse(List.of());
  }
}
