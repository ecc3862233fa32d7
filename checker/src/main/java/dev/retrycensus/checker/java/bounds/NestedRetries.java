package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.java.detect.loop.LoopDetector;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the retry loops that a retry runs inside of, whose attempts multiply with its own. */
final class NestedRetries {
  private static final int MAX_HOPS = 2;
  private static final int MAX_LEVELS = 3;
  private static final int MAX_FORK = 8;

  private final Function<Loop, Figure> attemptsOf;

  NestedRetries(Function<Loop, Figure> attemptsOf) {
    this.attemptsOf = attemptsOf;
  }

  Optional<Caution> around(Node inner, Figure attempts) {
    List<Loop> outer = new ArrayList<>();
    for (Node code = inner; code != null && outer.size() < MAX_LEVELS; ) {
      Loop next =
          loopAround(code, MAX_HOPS)
              .filter(
                  loop ->
                      !Code.isSame(loop.statement(), inner)
                          && outer.stream()
                              .noneMatch(known -> Code.isSame(known.statement(), loop.statement())))
              .orElse(null);
      code = next == null ? null : next.statement();
      Optional.ofNullable(next).ifPresent(outer::add);
    }
    if (outer.isEmpty()) {
      return Optional.empty();
    }
    List<Figure> factors =
        Stream.concat(Stream.of(attempts), outer.stream().map(attemptsOf)).toList();
    String product = "the attempts multiply";
    if (factors.stream().allMatch(Figure.Known.class::isInstance)) {
      List<Double> counts =
          factors.stream().map(figure -> ((Figure.Known) figure).value()).toList();
      product =
          counts.stream().map(Units::plain).collect(Collectors.joining(" x "))
              + " = "
              + Units.plain(counts.stream().reduce(1.0, (a, b) -> a * b))
              + " attempts";
    } else if (factors.contains(Figure.NO_LIMIT_SEEN)) {
      product = "together they have no limit that was seen";
    }
    Statement nearest = outer.get(0).statement();
    return Optional.of(
        Fault.NESTED.caution(
            "it runs inside the retry in " + Member.of(nearest).symbol() + ": " + product,
            Member.of(nearest).file().path(),
            Syntax.begin(nearest).line));
  }

  /**
   * All that may run the code again after it has given up: loops, policies, and calls on the way of
   * a failure.
   */
  static List<Node> allAround(Node code) {
    return retriesAround(code, MAX_HOPS).toList();
  }

  private static Optional<Loop> loopAround(Node code, int hops) {
    return retriesAround(code, hops)
        .filter(Syntax::isLoop)
        .map(loop -> new Loop((Statement) loop))
        .findFirst();
  }

  private static Stream<Node> retriesAround(Node code, int hops) {
    for (Node inner = code;
        inner != null && !Branches.isFunction(inner);
        inner = Syntax.parent(inner)) {
      if (inner instanceof CatchClause
          || (Syntax.parent(inner) instanceof TryStmt guarded
              && guarded.getFinallyBlock().filter(inner::equals).isPresent())) {
        return Stream.empty();
      }
      if (Syntax.parent(inner) instanceof Statement outer
          && Syntax.isLoop(outer)
          && isRetry(outer)) {
        return failsInto(code, new Loop(outer)) ? Stream.of(outer) : Stream.empty();
      }
    }
    Node function = Branches.function(code).orElse(null);
    if (function instanceof LambdaExpr
        && Syntax.parent(function) instanceof MethodCallExpr taker
        && BoundWords.appliesPolicy(taker.getNameAsString())
        && (Names.speaksOfRetry(taker.getNameAsString())
            || Names.speaksOfRetry(Syntax.receiverName(taker)))) {
      return Stream.of(taker.getName());
    }
    if (!(function instanceof CallableDeclaration<?> method)) {
      return Stream.empty();
    }
    List<Callers.Call> calls = hops > 0 ? Program.callers(method).calls() : List.of();
    return Stream.concat(
        method.getAnnotations().stream()
            .filter(annotation -> Names.speaksOfRetry(annotation.getName().getIdentifier())),
        calls.stream()
            .limit(MAX_FORK)
            .filter(call -> !call.byNameAlone() && call.node() instanceof MethodCallExpr)
            .map(Callers.Call::node)
            .flatMap(
                call ->
                    startsOver(call, method) ? Stream.of(call) : retriesAround(call, hops - 1)));
  }

  /**
   * A call of the method from its own catch clause, or from the method that Spring runs when the
   * attempts are spent.
   */
  private static boolean startsOver(Node call, CallableDeclaration<?> method) {
    return (Syntax.contains(method, call)
            && Branches.enclosing(call, CatchClause.class::isInstance).isPresent())
        || (Branches.memberOf(call) instanceof MethodDeclaration caller
            && caller.isAnnotationPresent("Recover"));
  }

  /**
   * Whether the loop goes round again when the code fails: by a catch clause, or by a test of its
   * result.
   */
  private static boolean failsInto(Node code, Loop loop) {
    return Exceptions.clausesAround(code).stream()
            .anyMatch(
                clause ->
                    Syntax.contains(loop.statement(), clause)
                        && loop.goesRound(clause)
                        && !Exceptions.caughtBy(clause).stream().allMatch(BoundWords::isInterrupt))
        || (code instanceof Expression call && !Branches.isDiscarded(call));
  }

  private static boolean isRetry(Statement loop) {
    Member member = Member.of(loop);
    return member
        .remember(LoopDetector.class, () -> new LoopDetector(member.file()).detect(member))
        .stream()
        .anyMatch(match -> match.isSite() && Code.isSame(match.construct(), loop));
  }
}
