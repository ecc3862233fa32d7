package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.eval.Trace.Choice;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Units;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a run cannot vouch for in a retry without a loop: between two entries, any code may run. */
record ReentryDoubts(Subject subject, Trace trace) {
  /** Why an endless run does not show that there is no limit, if it does not. */
  Optional<String> onEndlessness() {
    return trace.inputs.values().stream()
        .filter(input -> applies() && trace.end == Trace.End.ENDLESS && input.isAssumedBranch())
        .findFirst()
        .map(assumed -> "the number of attempts depends on " + assumed.text());
  }

  /** Whether other code may change what the test reads. */
  boolean mayChange(Choice choice) {
    return applies() && !asksHowItFailed(choice);
  }

  boolean neverCameBack() {
    return applies() && !trace.cameBack();
  }

  boolean mayWaitUnseen() {
    return applies() && passesATimeOn();
  }

  private boolean applies() {
    return subject.slice().form().reenters();
  }

  /** The way back passes a time on, to code that the run did not see wait. */
  private boolean passesATimeOn() {
    return !subject.isInSight()
        || subject.repetition().marks().stream()
            .flatMap(mark -> Branches.enclosing(mark, Statement.class::isInstance).stream())
            .flatMap(
                statement ->
                    Branches.enclosing(
                        statement,
                        outer -> outer instanceof CatchClause || outer instanceof BodyDeclaration)
                        .stream())
            .flatMap(code -> code.findAll(MethodCallExpr.class).stream())
            .filter(
                call ->
                    Program.callees(call).isEmpty()
                        || call.getArguments().stream().anyMatch(Expression::isLambdaExpr))
            .filter(call -> !Calls.makesText(call))
            .flatMap(call -> call.getArguments().stream())
            .anyMatch(ReentryDoubts::mayBeAWait);
  }

  private static boolean mayBeAWait(Expression argument) {
    Expression value = Program.variable(argument).flatMap(Variable::initializer).orElse(argument);
    return Units.isRoundMillis(Program.number(argument).orElse(0))
        || Stream.of(argument, value)
            .filter(code -> !code.isLambdaExpr() && !code.isObjectCreationExpr())
            .anyMatch(
                code ->
                    Syntax.mentions(
                        code,
                        name -> Names.timing(name) == Timing.DELAY || Units.isConstant(name)));
  }

  private boolean asksHowItFailed(Choice choice) {
    if (choice.at() instanceof Expression test
        && new Term(test, true, List.of()).order().isPresent()) {
      return Syntax.mentions(test, LoopWords::saysStatus);
    }
    return trace.answers.getOrDefault(choice.at(), Set.of()).stream()
            .anyMatch(call -> Operations.isOperation((MethodCallExpr) call))
        || !(choice.at() instanceof Expression test)
        || Syntax.mentions(
            test,
            name ->
                ReentryWords.namesError(name)
                    || LoopWords.saysOutcome(name)
                    || LoopWords.saysStatus(name)
                    || BoundWords.meansNotStopped(name, false));
  }
}
