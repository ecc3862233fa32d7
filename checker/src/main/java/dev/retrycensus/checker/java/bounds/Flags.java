package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.registry.Carrier;
import java.util.Optional;

/** What the name of a flag, a question or a state says about the end of the retries. */
final class Flags {

  private Flags() {}

  /** The carrier, for a term that must hold for there to be another attempt. */
  static Optional<Carrier> carrierOf(Term term, boolean inLoop) {
    Expression subject = Syntax.holder(term.atom());
    Optional<Carrier> named =
        BoundWords.carrierOfFlag(Syntax.nameOf(subject), term.holds())
            .filter(carrier -> carrier != Carrier.MAX_WINDOW || subject.isMethodCallExpr());
    if (named.isPresent()) {
      return named;
    }
    if (!isShutdown(term)
        && term.inequality().stream()
            .anyMatch(order -> BoundWords.isFinalState(Syntax.nameOf(order.big())))) {
      return Optional.of(Carrier.TERMINAL_STATE);
    }
    return term.holds() && inLoop && Calls.asksPolicy(subject)
        ? Optional.of(Carrier.CALLER)
        : Optional.empty();
  }

  /** Whether the term asks if somebody has stopped the work, which no failure leads to. */
  static boolean isShutdown(Term term) {
    return BoundWords.meansNotStopped(Syntax.nameOf(Syntax.holder(term.atom())), term.holds())
        || term.inequality().stream()
            .map(order -> Syntax.nameOf(order.big()))
            .anyMatch(
                state -> Names.isUpperCase(state) && BoundWords.meansNotStopped(state, false));
  }

  /** {@code Status.FAILED}, {@code markDead()}, {@code sendToDlq(message)}. */
  static Optional<Expression> finalStateIn(Statement branch) {
    for (Expression code : Branches.within(branch, Expression.class)) {
      String name = Syntax.nameOf(code);
      boolean tested =
          Syntax.parent(code) instanceof SwitchEntry || Syntax.parent(code) instanceof BinaryExpr;
      if ((BoundWords.isFinalState(name) && !tested)
          || (code.isMethodCallExpr() && BoundWords.movesToFinalState(name))) {
        return Optional.of(code);
      }
    }
    return Optional.empty();
  }
}
