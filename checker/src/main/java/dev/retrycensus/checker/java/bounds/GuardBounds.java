package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Guard;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Results;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Says what kind of bound each guard of a slice is, if any: on attempts, on time, or a terminal
 * state.
 */
final class GuardBounds extends Search {
  private static final int MAX_DEPTH = 2;

  private final Slice slice;

  /** The names under which the site's own counter reaches it. */
  private final Set<String> counterNames;

  private final List<Expression> counters = new ArrayList<>();

  GuardBounds(Slice slice) {
    this.slice = slice;
    counterNames =
        slice.counter().filter(counter -> !counter.feedsBack()).stream()
            .flatMap(counter -> counter.sources().stream())
            .map(source -> Syntax.nameOf(source.mention()))
            .filter(name -> !name.isEmpty())
            .collect(Collectors.toSet());
  }

  void judge(Slice.Part part) {
    slice
        .guards(part)
        .forEach(guard -> LimitTest.of(guard, part.route()).forEach(test -> judge(test, 0)));
    part.loop().ifPresent(this::noteCaughtExits);
    inStream(part);
  }

  /**
   * For the condition of an if, where it is not known which branch gives up. Only one way is a
   * limit.
   */
  void judgeEitherWay(Expression condition) {
    IfStmt choice = (IfStmt) condition.getParentNode().orElseThrow();
    for (boolean goesOn : List.of(true, false)) {
      Statement stop = Branches.taken(choice, !goesOn).orElse(null);
      judgeCount(
          new Guard(condition, goesOn, goesOn ? null : choice, stop, null, List.of(), null),
          Route.HERE);
    }
  }

  /** Offers the guard only if it compares a count with a limit. */
  void judgeCount(Guard guard, Route route) {
    LimitTest.of(guard, route).stream()
        .filter(test -> test.term().order().filter(Clocks::endsWithTime).isEmpty())
        .forEach(this::compares);
  }

  /** What the limits on attempts that were offered count. */
  List<Expression> counters() {
    return counters;
  }

  private void judge(LimitTest test, int depth) {
    int before = evidence().leads().size();
    if (!compares(test)) {
      if (depth < MAX_DEPTH) {
        test.behind().forEach(inner -> judge(inner, depth + 1));
      }
      if (evidence().leads().size() == before) {
        byName(test);
      }
    }
  }

  private boolean compares(LimitTest test) {
    Term.Order order = test.term().order().orElse(null);
    if (order != null && Clocks.endsWithTime(order)) {
      offer(Carrier.MAX_WINDOW, test, order.big());
      return true;
    }
    if (order != null
        && slice.carries(order.small())
        && mayBeLimit(order.big())
        && !Program.isEndless(order.big())
        && !slice.carries(order.big())) {
      offer(Carrier.MAX_DELAY, test, order.big());
      return true;
    }
    for (Term.Order sides : order == null ? test.term().inequality() : List.of(order)) {
      boolean down = countsDown(sides, test.guard());
      if (down || countsUp(sides, test.guard())) {
        attempts(test, down ? sides.big() : sides.small(), sides.big());
        return true;
      }
    }
    return order != null;
  }

  private void attempts(LimitTest test, Expression count, Expression limit) {
    Loop loop = test.guard().loop();
    Counter counter = new Counter(Counter.in(count).orElse(count), false);
    List<Expression> steps = counter.steps(loop);
    if (Program.isEndless(limit)) {
      caution(
          Fault.LIMIT_SWITCHED_OFF,
          "a limit of " + Code.text(limit) + " attempts is none",
          test.term().atom());
      return;
    }
    counters.add(counter.operand());
    LimitTest counted = test.citing(steps);
    offer(Carrier.MAX_ATTEMPTS, counted, limit);
    Optional.ofNullable(test.guard().stop())
        .flatMap(Flags::finalStateIn)
        .ifPresent(
            state ->
                offer(
                    lead(
                            Carrier.TERMINAL_STATE,
                            "at the limit it goes to " + Code.text(state),
                            counted.citing(List.of(state)))
                        .limitedBy(limit)));
  }

  private boolean countsDown(Term.Order order, Guard guard) {
    return Counting.countsDown(
            Syntax.bare(order.big()) instanceof BinaryExpr offset && Syntax.isOffByOne(offset)
                ? offset.getLeft()
                : order.big())
        && Program.isConstant(order.small())
        && Counter.in(order.big())
            .filter(
                left ->
                    counterNames.contains(Syntax.nameOf(left))
                        || Names.speaksOfRetry(Syntax.nameOf(left))
                        || changesInLoop(left, guard))
            .isPresent();
  }

  private boolean countsUp(Term.Order order, Guard guard) {
    Expression count = Counter.in(order.small()).orElse(null);
    String name = count == null ? "" : Syntax.nameOf(count);
    if (count == null
        || !mayBeLimit(order.big())
        || BoundWords.isCeiling(name)
        || Names.timing(name) != Timing.NONE) {
      return false;
    }
    return counterNames.contains(name)
        || Counting.of(order.small()) == Counting.NAMED
        || BoundWords.limitsAttempts(Syntax.nameOf(Syntax.holder(order.big())))
        || (Counting.of(count).atLeast(Counting.STEPPED) && changesInLoop(count, guard));
  }

  private boolean mayBeLimit(Expression limit) {
    Expression bare = Syntax.bare(limit);
    return !Results.givesUp(bare)
        && !bare.isUnaryExpr()
        && (!bare.isLiteralExpr() || Program.number(bare).isPresent())
        && !counterNames.contains(Code.text(bare))
        && Program.variable(Syntax.holder(bare))
            .filter(v -> !v.writes(Write.Kind.UP).isEmpty())
            .isEmpty();
  }

  /** A count with a neutral name counts attempts only in a loop that can end early, or waits. */
  private static boolean changesInLoop(Expression count, Guard guard) {
    Statement loop = guard.loop() == null ? null : guard.loop().statement();
    return loop != null
        && Program.variable(count).stream()
            .flatMap(variable -> variable.writes().stream())
            .anyMatch(write -> Syntax.contains(loop, write.code()))
        && (Calls.waitsIn(loop)
            || Branches.within(loop, Node.class).stream()
                .anyMatch(
                    node ->
                        node instanceof CatchClause
                            || node instanceof ReturnStmt
                            || node instanceof BreakStmt));
  }

  private void byName(LimitTest test) {
    boolean inLoop = test.guard().loop() != null;
    boolean near = test.route().hops() == 0;
    if (inLoop && Flags.isShutdown(test.term())) {
      note(Topic.CAUTION, "a shutdown flag limits nothing", test.term().atom());
    }
    Carrier carrier = Flags.carrierOf(test.term(), inLoop).orElse(null);
    if (carrier == Carrier.CALLER && near) {
      offer(lead(carrier, "it asks a policy that its user may supply", test));
    } else if (carrier != null
        && carrier != Carrier.CALLER
        && (carrier != Carrier.TERMINAL_STATE || inLoop || near)) {
      offer(lead(carrier, goesOnWhile(test), test));
    }
  }

  private void noteCaughtExits(Loop loop) {
    for (IfStmt choice : Branches.within(loop.body(), IfStmt.class)) {
      if (Branches.last(choice.getThenStmt()) instanceof ThrowStmt thrown
          && loop.goesRound(thrown)
          && Syntax.mentions(
              choice.getCondition(), name -> Names.speaksOfRetry(name) || Names.isClock(name))) {
        note(Topic.CAUTION, "the loop catches this exception itself, and goes round again", thrown);
      }
    }
  }

  /** {@code retryWhen(errors -> errors.zipWith(range(1, 3), ...))} ends with the range. */
  private void inStream(Slice.Part part) {
    Branches.enclosing(
            part.anchor(),
            outer ->
                outer instanceof LambdaExpr
                    && Calls.calledName(outer.getParentNode().orElseThrow()).equals("retryWhen"))
        .stream()
        .flatMap(handler -> Branches.within(handler, MethodCallExpr.class).stream())
        .filter(
            call -> call.getNameAsString().equals("range") || call.getNameAsString().equals("take"))
        .forEach(
            call ->
                call.getArguments()
                    .getLast()
                    .filter(limit -> mayBeLimit(limit) && !Program.isEndless(limit))
                    .ifPresent(
                        limit ->
                            offer(
                                Lead.of(
                                        Carrier.MAX_ATTEMPTS,
                                        "the stream of retries ends after " + Code.text(limit),
                                        List.of(call),
                                        part.route())
                                    .limitedBy(limit))));
  }

  private static String goesOnWhile(LimitTest test) {
    return "goes on only while " + Term.spell(test.term().atom(), test.term().holds());
  }

  private void offer(Carrier carrier, LimitTest test, Expression limit) {
    offer(lead(carrier, goesOnWhile(test), test).limitedBy(limit));
  }

  private static Lead lead(Carrier carrier, String reason, LimitTest test) {
    return Lead.of(carrier, reason, test.code(), test.route())
        .onlyWhen(test.when())
        .testing(test.term());
  }
}
