package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.IfStmt;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.flow.Attempts;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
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
    }
    include(guards.evidence());
  }

  /** Why no run can give the figures, if none can. */
  Optional<String> obstacle() {
    if (testsCount(slice) || !(slice.site() instanceof MethodCallExpr call)) {
      return Optional.of("the work is one of many in a loop")
          .filter(any -> Branches.enclosing(slice.site(), Syntax::isLoop).isPresent());
    }
    // Whatever takes the work from a queue takes other work too, and may have limits of its own.
    if (parts().stream().anyMatch(part -> part.loop().isPresent())
        || (slice.form() == Form.REQUEUE && !Calls.runsTask(call))) {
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
