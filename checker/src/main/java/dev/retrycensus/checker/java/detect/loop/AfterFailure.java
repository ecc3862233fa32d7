package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Words;
import java.util.stream.Stream;

/** Whether code runs only after something has failed. */
final class AfterFailure {
  private AfterFailure() {}

  static boolean holdsAt(Expression code) {
    return isInHandler(code)
        || terms(code).anyMatch(term -> meansFailure(term) || asksForRetry(term))
        || passesCountOn(code);
  }

  /** In a catch clause, or in a callback for failures. */
  static boolean isInHandler(Node code) {
    return Branches.enclosing(code, AfterFailure::isHandler).isPresent();
  }

  /** Under {@code case TransientError}. */
  static boolean isInCaseOfOne(Node code) {
    return Branches.enclosing(
            code,
            outer ->
                outer instanceof SwitchEntry entry
                    && entry.getLabels().stream()
                        .anyMatch(label -> Syntax.mentions(label, LoopWords::saysPassingFailure)))
        .isPresent();
  }

  /** Whether a count of attempts decides on the code, or is passed on by it. */
  static boolean isCounted(Expression code) {
    return passesCountOn(code)
        || terms(code).anyMatch(term -> Syntax.mentions(term.atom(), Names::speaksOfRetry));
  }

  /** What must hold for the code to be reached. */
  static Stream<Term> terms(Expression code) {
    return new Slice(code, Form.RECURSION)
        .guards(new Slice.Part(code, Route.HERE)).stream()
            .flatMap(guard -> Term.of(guard.condition(), guard.goesOn()).stream());
  }

  static boolean meansFailure(Term term) {
    Expression atom = term.atom();
    if (atom instanceof InstanceOfExpr test) {
      return term.holds() && TypeNames.isException(Code.typeOf(test));
    }
    if (atom instanceof BinaryExpr test && test.getRight().isNullLiteralExpr()) {
      return ReentryWords.namesError(Syntax.nameOf(test.getLeft()))
          && ResultChecks.denies(test) != term.holds()
          && !isWalked(test.getLeft());
    }
    if ((ResultChecks.attempts(atom) && !readsOption(term)) || ResultChecks.meansSuccess(atom)) {
      return !term.holds();
    }
    return term.holds()
        ? ResultChecks.meansFailure(atom)
        : ResultChecks.comparesStatus(atom) && ResultChecks.denies(atom);
  }

  /** The error that a method is handed to look at is no outcome of its own. */
  private static boolean isWalked(Expression error) {
    return Branches.function(error).orElse(null) instanceof MethodDeclaration method
        && !method.getType().isVoidType();
  }

  /** {@code attempt < max}, {@code shouldRetry(reply)}. */
  private static boolean asksForRetry(Term term) {
    return term.order().isPresent()
        ? Syntax.mentions(term.atom(), Names::speaksOfRetry)
        : term.holds() && Names.speaksOfRetry(Syntax.nameOf(term.atom()));
  }

  /** {@code send(row, attempt + 1)}, {@code send(row, --retriesLeft)}. */
  private static boolean passesCountOn(Expression code) {
    return code instanceof MethodCallExpr call
        && call.getArguments().stream()
            .map(Syntax::bare)
            .anyMatch(
                argument ->
                    (Syntax.isOffByOne(argument)
                            || Write.at(argument).filter(Write::isStep).isPresent())
                        && Syntax.mentions(argument, Names::speaksOfRetry));
  }

  static boolean takesError(MethodDeclaration method) {
    return method.getParameters().stream()
        .anyMatch(given -> TypeNames.isException(Code.typeOf(given)));
  }

  private static boolean isHandler(Node node) {
    if (node instanceof CatchClause clause) {
      return !Exceptions.caughtBy(clause).stream().allMatch(BoundWords::isInterrupt);
    }

    if (node instanceof MethodDeclaration method
        && ReentryWords.handlesLostConnection(method.getNameAsString())) {
      return WayBack.connectsIn(method);
    }
    if (node instanceof MethodDeclaration method) {
      // `onOrderFailed(order)` tells of a failure that is over and done with.
      return ReentryWords.handlesFailure(method.getNameAsString())
          && (Words.of(method.getNameAsString()).all().size() <= 2 || takesError(method));
    }
    return node instanceof LambdaExpr
        && ReentryWords.handlesFailure(Calls.calledName(node.getParentNode().orElseThrow()));
  }

  /** {@code admin || !request.options().saveHistory()}. */
  private static boolean readsOption(Term term) {
    return !term.when().isEmpty()
        && term.atom() instanceof MethodCallExpr call
        && call.getArguments().isEmpty()
        && call.getScope().filter(Expression::isMethodCallExpr).isPresent();
  }
}
