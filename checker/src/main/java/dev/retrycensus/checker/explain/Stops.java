package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.eval.Driver;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Writes;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what kind of bound a guard is, if any: on attempts, on time, or a terminal state. */
final class Stops {
  private static final int MAX_DEPTH = 2;

  private final Inquiry inquiry;
  private final Counts counts;
  private final Set<String> delayNames;
  private final List<Expression> counters = new ArrayList<>();

  /** For a site that has neither a counter nor a delay of its own. */
  Stops(Inquiry inquiry) {
    this(inquiry, Set.of(), Set.of());
  }

  /** The names are those of the variables that hold the site's own counter, and its delay. */
  Stops(Inquiry inquiry, Set<String> counterNames, Set<String> delayNames) {
    this.delayNames = delayNames;
    this.inquiry = inquiry;
    this.counts = new Counts(counterNames);
  }

  /**
   * Offers the guards around the code, and those around its callers unless a loop here repeats it.
   */
  void around(Node code, Route route, boolean inCallers) {
    Guards guards = new Guards(code, inquiry);
    guards.all().forEach(guard -> judge(guard, route));
    inStream(code, route);
    if (inCallers && !guards.inRetryLoop()) {
      inquiry.forEachCaller(code, route, (call, next) -> around(call, next, true));
    }
  }

  /** {@code retryWhen(errors -> errors.zipWith(range(1, 3), ...))} ends with the range. */
  private void inStream(Node code, Route route) {
    Branches.enclosing(
            code,
            outer ->
                outer instanceof LambdaExpr
                    && outer.getParentNode().map(Calls::calledName).orElse("").equals("retryWhen"))
        .stream()
        .flatMap(handler -> Branches.within(handler, MethodCallExpr.class).stream())
        .filter(
            call ->
                call.getNameAsString().matches("range|take") && call.getArguments().isNonEmpty())
        .forEach(
            call -> {
              Expression limit = call.getArguments().getLast().orElseThrow();
              if (counts.mayBeLimit(limit)) {
                inquiry.offer(
                    Lead.of(
                            Carrier.MAX_ATTEMPTS,
                            "the stream of retries ends after " + Code.text(limit),
                            List.of(call),
                            route)
                        .limitedBy(limit));
              }
            });
  }

  /** What the limits on attempts that were offered count. */
  List<Expression> counters() {
    return counters;
  }

  /** Offers the guard only if it compares a count with a limit. */
  void judgeCount(Guard guard, Route route) {
    for (Term term : Term.of(guard.condition(), guard.goesOn())) {
      if (term.order().filter(Clocks::endsWithTime).isEmpty()) {
        compares(new Reading(guard, term, List.of(), concat(guard.when(), term.when()), route));
      }
    }
  }

  void judge(Guard guard, Route route) {
    read(guard, guard.condition(), guard.goesOn(), List.of(), guard.when(), route, 0);
  }

  private void read(
      Guard guard,
      Expression condition,
      boolean value,
      List<Node> via,
      List<String> when,
      Route route,
      int depth) {
    for (Term term : Term.of(condition, value)) {
      Reading reading = new Reading(guard, term, via, concat(when, term.when()), route);
      if (!compares(reading) && !(depth < MAX_DEPTH && expand(reading, depth + 1))) {
        byName(reading);
      }
    }
  }

  private boolean compares(Reading reading) {
    Term term = reading.term();
    Optional<Term.Order> order = term.order();
    if (order.filter(Clocks::endsWithTime).isPresent()) {
      Expression limit = order.get().big();
      offer(Carrier.MAX_WINDOW, goesOnWhile(term), reading, limit);
      return true;
    }
    if (order
        .filter(
            sides ->
                delayNames.contains(Code.text(sides.small()))
                    && counts.mayBeLimit(Syntax.bare(sides.big())))
        .isPresent()) {
      offer(Carrier.MAX_DELAY, goesOnWhile(term), reading, order.get().big());
      return true;
    }
    for (Term.Order candidate : concat(order.stream().toList(), term.inequality())) {
      boolean down = counts.countsDown(candidate, reading.guard());
      if (down || counts.countsUp(candidate, reading.guard())) {
        attempts(
            reading, down ? candidate.big() : candidate.small(), down ? null : candidate.big());
        return true;
      }
    }
    return order.isPresent();
  }

  private void attempts(Reading reading, Expression count, @Nullable Expression limit) {
    Term term = reading.term();
    Statement loop = reading.guard().loop();
    Variable local =
        Driver.counterIn(count)
            .flatMap(Variable::of)
            .filter(v -> v.kind() == Variable.Kind.LOCAL)
            .orElse(null);
    if (local != null
        && local.initializer().filter(Expression::isLiteralExpr).isPresent()
        && Writes.to(local).stream()
            .allMatch(
                write ->
                    loop != null
                        && Syntax.contains(loop, term.atom())
                        && !Syntax.contains(loop, write))) {
      inquiry.note(
          Topic.CAUTION, local.name() + " is tested, but no attempt changes it", term.atom());
      return;
    }
    Expression counter = Driver.counterIn(count).orElse(count);
    List<Expression> steps = CounterSteps.of(counter, reading.guard(), inquiry);
    if (CounterSteps.stall(steps, counter, term, reading.guard())) {
      String text = "the count may stop short of this test, while the loop goes on";
      inquiry.note(Topic.CAUTION, text, term.atom());
      return;
    }
    Driver.counterIn(count).ifPresent(counters::add);
    Reading counted = reading.through(steps);
    offer(Carrier.MAX_ATTEMPTS, goesOnWhile(term), counted, limit == null ? count : limit);
    Statement stop = reading.guard().stop();
    if (stop != null) {
      Flags.finalStateIn(stop)
          .ifPresent(
              state ->
                  offer(
                      Carrier.TERMINAL_STATE,
                      "at the limit it goes to " + Code.text(state),
                      counted.through(List.of(state)),
                      limit));
    }
  }

  /**
   * Looks behind a flag, or into a method that answers yes or no. Returns whether it found a bound.
   */
  private boolean expand(Reading reading, int depth) {
    int before = inquiry.leads().size();
    Expression atom = reading.term().atom();
    boolean holds = reading.term().holds();
    List<Expression> answers = new ArrayList<>();
    Variable.of(atom)
        .filter(flag -> flag.kind() == Variable.Kind.LOCAL)
        .ifPresent(flag -> answers.addAll(Updates.assignedValues(flag)));
    for (CallableDeclaration<?> callee : inquiry.declarations().callees(atom)) {
      Branches.within(callee, ReturnStmt.class)
          .forEach(exit -> exit.getExpression().ifPresent(answers::add));
    }
    for (Expression answer : answers) {
      if (!(answer instanceof BooleanLiteralExpr literal)) {
        read(
            reading.guard(),
            answer,
            holds,
            with(reading, List.of(answer)),
            reading.when(),
            reading.route(),
            depth);
      } else if (Branches.enclosing(answer, IfStmt.class::isInstance).orElse(null)
              instanceof IfStmt choice
          && atom.isMethodCallExpr()) {
        boolean side = Syntax.contains(choice.getThenStmt(), answer);
        boolean sole =
            answers.stream().filter(other -> !other.equals(new BooleanLiteralExpr(!holds))).count()
                == 1;
        if (literal.getValue() != holds || sole) {
          List<Node> code =
              with(
                  reading,
                  Excerpts.ofGuard(
                      choice, side ? choice.getThenStmt() : choice.getElseStmt().orElse(choice)));
          read(
              reading.guard(),
              choice.getCondition(),
              side == (literal.getValue() == holds),
              code,
              reading.when(),
              reading.route(),
              depth);
        }
      }
    }
    return inquiry.leads().size() > before;
  }

  /** The first term on the way is the guard's own, and is cited if the guard has no other code. */
  private static List<Node> with(Reading reading, List<Node> code) {
    boolean first = reading.via().isEmpty() && reading.guard().code().isEmpty();
    return concat(first ? List.<Node>of(reading.term().atom()) : reading.via(), code);
  }

  private void byName(Reading reading) {
    Term term = reading.term();
    boolean inLoop = reading.guard().loop() != null;
    if (inLoop && Flags.isShutdown(term)) {
      inquiry.note(Topic.CAUTION, "a shutdown flag limits nothing", term.atom());
    }
    Flags.carrierOf(term, inLoop)
        .filter(carrier -> carrier != Carrier.CALLER || reading.route().hops() == 0)
        .filter(
            carrier -> carrier != Carrier.TERMINAL_STATE || inLoop || reading.route().hops() == 0)
        .ifPresent(
            carrier ->
                offer(
                    carrier,
                    carrier == Carrier.CALLER
                        ? "it asks a policy that its user may supply"
                        : goesOnWhile(term),
                    reading,
                    null));
  }

  private static String goesOnWhile(Term term) {
    return "goes on only while " + Term.spell(term.atom(), term.holds());
  }

  private void offer(Carrier carrier, String reason, Reading reading, @Nullable Expression limit) {
    List<Node> own = reading.guard().code();
    boolean direct = Syntax.contains(reading.guard().condition(), reading.term().atom());
    List<Node> code =
        concat(own.isEmpty() && direct ? List.<Node>of(reading.term().atom()) : own, reading.via());
    Lead lead = Lead.of(carrier, reason, code, reading.route()).onlyWhen(reading.when());
    inquiry.offer(limit == null ? lead : lead.limitedBy(limit));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
