package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where nothing that is run moves the site's counter, each call is taken to bring the next count.
 */
final class SuppliedCount {
  private final Run run;
  private final @Nullable Counter counter;

  /** The mention at which the count comes into the code that is run. */
  private final @Nullable Expression source;

  SuppliedCount(Run run) {
    this.run = run;
    counter = run.subject.slice().counter().orElse(null);
    source =
        counter == null || counter.feedsBack() || run.subject.isInSight()
            ? null
            : sourceOf(counter, run);
  }

  boolean isCounter(Expression reference) {
    return counter != null && Code.isSame(reference, counter.operand());
  }

  Optional<Value> at(Expression reference) {
    if (source == null
        || run.round() == null
        || !Syntax.nameOf(source).equals(Syntax.nameOf(reference))
        || !Program.variable(source).equals(Program.variable(reference))) {
      return Optional.empty();
    }
    run.trace.countSupplied = true;
    int count = (int) run.trace.roundCount() - (run.plan.has(Plan.Option.COUNT_FROM_ONE) ? 0 : 1);
    String type = Program.typeOf(reference).map(TypeName::simple).orElse("");
    return Optional.of(
        Holders.wrapIfAtomic(
            Value.of(Arithmetic.convert(count, type, lost -> {})).with(Value.Trait.VARYING), type));
  }

  /**
   * Whether the class itself says no to this count. A library that asks {@code interval(count)} of
   * a strategy has asked its {@code shouldRetry(count)} first.
   */
  boolean isRefusedBeside(Frame frame) {
    Variable count =
        source == null
            ? null
            : Program.variable(source)
                .filter(variable -> variable.kind() == Variable.Kind.PARAMETER)
                .orElse(null);
    if (count == null || source == null) {
      return false;
    }
    List<Boolean> refusals = new ArrayList<>();
    for (MethodDeclaration method :
        Repetitions.questionsBeside(count.declaration().orElseThrow())) {
      if (method.isPublic()
          && !Code.isSame(method, frame.function)
          && method.getParameterByName(count.name()).isPresent()) {
        Frame asking = new Frame(method, Frame.Mode.SETUP, null, 0);
        asking.self = frame.self;
        Value next = at(source).orElseThrow();
        run.invocations.bound(
            asking,
            method.getParameters().stream()
                .map(
                    parameter ->
                        parameter.getNameAsString().equals(count.name())
                            ? next
                            : Value.outcome(null))
                .toList());
        Value answer = run.invocations.body(asking);
        refusals.add(Boolean.FALSE.equals(answer.content()));
        if (answer.lack() != null) {
          run.trace.unseenPolicy = method.getName();
        }
      }
    }
    return !refusals.isEmpty() && !refusals.contains(false);
  }

  private static @Nullable Expression sourceOf(Counter counter, Run run) {
    Node function = run.subject.repetition().function();
    Expression found = null;
    for (Counter.Source source : counter.sources()) {
      Expression mention = source.mention();
      Optional<Variable> field =
          (mention instanceof MethodCallExpr getter ? Program.property(getter) : source.variable())
              .filter(Variable::outlivesCall);
      if (field.stream()
              .flatMap(variable -> variable.writes().stream())
              .anyMatch(write -> run.slice.holds(write.code()))
          || Counting.countsDown(mention)) {
        return null;
      }
      boolean isInside =
          Syntax.contains(function, mention)
              || (run.slice.leadsToSite(Repetitions.memberOf(mention))
                  && (found == null || !Syntax.contains(function, found)));
      found = isInside && !Program.isConstant(mention) ? mention : found;
    }
    return found;
  }
}
