package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.IfStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A method that counts a failure and tests the count, and leaves the next attempt to its caller.
 */
final class CountedFailure {
  private CountedFailure() {}

  /** The conditions that test the count; one for each counter. */
  static List<Expression> in(Member member) {
    Map<String, Expression> byCounter = new LinkedHashMap<>();
    for (IfStmt choice : member.findAll(IfStmt.class)) {
      Term.of(choice.getCondition(), true).stream()
          .flatMap(term -> term.order().stream())
          .flatMap(order -> Stream.of(order.small(), order.big()))
          .filter(side -> !Program.isConstant(side))
          .flatMap(side -> Counter.in(side).stream())
          .filter(count -> isKeptCount(count, choice) && !isRepeatedHere(choice))
          .forEach(count -> byCounter.putIfAbsent(Syntax.nameOf(count), choice.getCondition()));
    }
    return byCounter.values().stream().distinct().toList();
  }

  /** It outlives the call, and this function moves it after a failure, or acts on it after one. */
  private static boolean isKeptCount(Expression count, IfStmt choice) {
    Expression kept =
        Program.variable(count)
            .filter(local -> local.kind() == Variable.Kind.LOCAL)
            .flatMap(Variable::initializer)
            .flatMap(Counter::in)
            .orElse(count);
    String name = Names.property(Syntax.nameOf(kept));
    Node function = Branches.function(choice).orElse(choice);
    boolean outlivesCall =
        kept.isMethodCallExpr()
            || Program.variable(kept).filter(Variable::outlivesCall).isPresent();
    return outlivesCall
        && (Names.speaksOfRetry(name)
            || (Names.countsAttempts(name)
                && Syntax.mentions(choice.getCondition(), Names::speaksOfRetry)))
        && !BoundWords.isCeiling(name)
        && (Branches.within(function, Expression.class).stream()
                .anyMatch(code -> steps(code, name) || steps(code, Syntax.nameOf(count)))
            ? followsFailure(choice)
                || (ReentryWords.countsRepeats(name)
                    && Names.countsAttempts(name)
                    && isLimited(count, choice))
            : Names.countsAttempts(name)
                && AfterFailure.isInHandler(choice)
                && actsBelowLimit(count, choice));
  }

  /** {@code retries++}, {@code job.setRetries(n + 1)}, {@code job.incrementRetries()}. */
  private static boolean steps(Expression code, String counter) {
    if (Write.at(code)
        .filter(
            write -> write.isStep() && Syntax.nameOf(Syntax.holder(write.target())).equals(counter))
        .isPresent()) {
      return true;
    }
    return code instanceof MethodCallExpr call
        && (ReentryWords.stepsCount(call.getNameAsString())
            || (Names.property(Names.getterFor(call.getNameAsString())).equals(counter)
                && call.getArguments().stream().noneMatch(Program::isConstant)));
  }

  private static boolean followsFailure(IfStmt choice) {
    return AfterFailure.isInHandler(choice)
        || AfterFailure.terms(choice.getCondition())
            .anyMatch(
                term ->
                    AfterFailure.meansFailure(term)
                        && !Syntax.mentions(term.atom(), BoundWords::isCeiling))
        || Term.of(choice.getCondition(), true).stream()
            .anyMatch(
                term ->
                    AfterFailure.meansFailure(term)
                        && (term.order().isEmpty() || ResultChecks.comparesStatus(term.atom())))
        || (Branches.function(choice).orElse(null) instanceof MethodDeclaration method
            && (Names.speaksOfRetry(method.getNameAsString()) || AfterFailure.takesError(method)));
  }

  /** Then the loop is the site. */
  private static boolean isRepeatedHere(IfStmt choice) {
    Stream<Node> calls =
        Branches.memberOf(choice) instanceof MethodDeclaration method
            ? Program.callers(method).calls().stream().map(Callers.Call::node)
            : Stream.empty();
    return Stream.concat(Stream.of(choice), calls)
        .flatMap(code -> new Slice.Part(code, Route.HERE).loop().stream())
        .anyMatch(LoopDetector::isSite);
  }

  /** {@code retries > 0} may only ask whether this is the first attempt. */
  private static boolean isLimited(Expression count, IfStmt choice) {
    return branchBelowLimit(count, choice).isPresent();
  }

  /** Another class counts, and is handed the work while attempts are left. */
  private static boolean actsBelowLimit(Expression count, IfStmt choice) {
    return branchBelowLimit(count, choice)
        .flatMap(value -> Branches.taken(choice, value))
        .filter(branch -> !Operations.in(branch).isEmpty())
        .isPresent();
  }

  /** The value of the condition while the count is under its limit. */
  private static Optional<Boolean> branchBelowLimit(Expression count, IfStmt choice) {
    return Stream.of(true, false)
        .filter(
            value ->
                Term.of(choice.getCondition(), value).stream()
                    .flatMap(term -> term.order().stream())
                    .anyMatch(
                        order ->
                            Syntax.contains(order.small(), count)
                                && Program.number(order.big()).orElse(2) > 1))
        .findFirst();
  }
}
