package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Carrier;
import java.util.Optional;
import java.util.Set;

/** What the name of a flag, a question or a state says about the end of the retries. */
final class Flags {
  private static final Set<String> SHUT_DOWN =
      Words.set(
          "shutdown shutting stop stopped stopping closed closing cancel cancelled canceled"
              + " terminated terminating disposed destroyed aborted interrupted");
  private static final Set<String> GIVEN_UP = Words.set("terminal dead");
  private static final Set<String> LIVE = Words.set("running alive active started run");
  private static final Set<String> FINAL_STATES =
      Words.set(
          "failed dead dlq abandoned exhausted terminated cancelled canceled aborted expired"
              + " discarded off fatal closed stopped shutdown");

  private Flags() {}

  /** The carrier, for a term that must hold for there to be another attempt. */
  static Optional<Carrier> carrierOf(Term term, boolean inLoop) {
    Expression subject = Syntax.holder(term.atom());
    Words words = Words.of(Syntax.nameOf(subject));
    boolean holds = term.holds() != words.has("not");
    boolean timedOut = words.has("expired") || (words.has("timed") && words.has("out"));
    if (!holds && timedOut && subject.isMethodCallExpr()) {
      return Optional.of(Carrier.MAX_WINDOW);
    }
    if (!holds && words.has("exhausted")) {
      return Optional.of(Carrier.MAX_ATTEMPTS);
    }
    if (!isShutdown(term)
        && ((!holds && words.hasAny(GIVEN_UP))
            || term.inequality().stream().anyMatch(order -> isFinalState(order.big())))) {
      return Optional.of(Carrier.TERMINAL_STATE);
    }
    return holds && inLoop && asksPolicy(subject) ? Optional.of(Carrier.CALLER) : Optional.empty();
  }

  /** Whether the term asks if somebody has stopped the work, which no failure leads to. */
  static boolean isShutdown(Term term) {
    Words words = Words.of(Syntax.nameOf(Syntax.holder(term.atom())));
    boolean holds = term.holds() != words.has("not");
    return words.hasAny(holds ? LIVE : SHUT_DOWN)
        || term.inequality().stream()
            .map(order -> Syntax.nameOf(order.big()))
            .anyMatch(state -> Names.isUpperCase(state) && Words.of(state).hasAny(SHUT_DOWN));
  }

  /** {@code Status.FAILED}, {@code markDead()}, {@code sendToDlq(message)}. */
  static Optional<Expression> finalStateIn(Statement branch) {
    for (Expression code : Branches.within(branch, Expression.class)) {
      Words words = Words.of(Syntax.nameOf(code));
      boolean tested =
          Syntax.parent(code) instanceof SwitchEntry || Syntax.parent(code) instanceof BinaryExpr;
      boolean moves = code.isMethodCallExpr() && words.first().matches("mark|move|send|transition");
      if ((isFinalState(code) && !tested) || (moves && words.hasAny(FINAL_STATES))) {
        return Optional.of(code);
      }
    }
    return Optional.empty();
  }

  /** {@code policy.allowRetry(n)}, {@code retryer.continueOrPropagate(e)}. */
  static boolean asksPolicy(Expression code) {
    return code instanceof MethodCallExpr call
        && call.getScope().filter(scope -> !scope.isThisExpr()).isPresent()
        && Words.of(call.getNameAsString()).first().matches("should|can|allow|retry|continue")
        && (Names.speaksOfRetry(call.getNameAsString())
            || Names.speaksOfRetry(Syntax.receiverName(call)));
  }

  private static boolean isFinalState(Expression value) {
    String name = Syntax.nameOf(value);
    return Names.isUpperCase(name) && Words.of(name).hasAny(FINAL_STATES);
  }
}
