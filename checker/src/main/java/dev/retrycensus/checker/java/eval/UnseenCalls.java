package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls of which only the name and the arguments are known: operations, waits, getters and
 * executors.
 */
final class UnseenCalls {
  private final Run run;

  UnseenCalls(Run run) {
    this.run = run;
  }

  Value call(MethodCallExpr call, @Nullable Value receiver, Frame frame) {
    String name = call.getNameAsString();
    TypeName built =
        name.equals("builder")
            ? call.getScope()
                .flatMap(Program::typeOf)
                .filter(type -> type.header().isPresent())
                .orElse(null)
            : null;
    if (built != null) {
      // Lombok's builder is taken for the object that it builds.
      Instance object = new Instance(built);
      object.isMadeInSight = true;
      return Value.of(object);
    }
    boolean isSetting =
        call.getArguments().isEmpty()
            && (BoundWords.isSetting(name) || Counting.isNamed(call))
            && !Calls.asksPolicy(call)
            && !Operations.waits(call)
            && (receiver == null || receiver.origin() == null || receiver.isKnown())
            && !(receiver != null && receiver.content() instanceof Jump.Thrown);
    Supplier<Value> setting =
        () ->
            run.sources.unknownSetting(
                Names.property(name), Program.typeOf(call).map(TypeName::simple).orElse(""));
    if (!frame.isRetry()) {
      return isSetting ? setting.get() : Value.UNKNOWN;
    }
    boolean sets = !Names.getterFor(name).isEmpty() && call.getArguments().size() == 1;
    boolean mayWait =
        Operations.waits(call)
            || (!sets
                && (Calls.hasUnit(call, call.getArguments().size() - 2) || isGivenATask(call)));
    List<Value> given =
        call.getArguments().stream()
            .map(
                argument ->
                    mayWait
                            || sets
                            || run.slice.matters(argument)
                            || run.subject.slice().carries(argument)
                        ? run.expressions.evaluate(argument, frame)
                        : Value.UNKNOWN)
            .toList();
    given.forEach(value -> run.sawDelay(value.in(value.unit() == null ? Names.unit(name) : null)));
    boolean handedOver = handOver(call, given);
    if (Operations.waits(call)
        || (mayWait
            && given.stream().anyMatch(value -> value.has(Trait.SITE))
            && (handedOver || Calls.waitsFor(call, given.size() - 2)))) {
      return run.waits.atCall(call, receiver, given, handedOver);
    }
    if (sets) {
      run.variables.setProperty(call, given.get(0));
    }
    run.failures.at(call);
    if (run.isProbing()
        && Stream.concat(Stream.ofNullable(receiver), given.stream())
            .anyMatch(value -> value.has(Trait.SITE))) {
      return Value.UNKNOWN.with(Trait.SITE);
    }
    if (Calls.asksPolicy(call) && Branches.isDiscarded(call)) {
      run.trace.unseenPolicy = call;
    }
    return call.getArguments().isEmpty()
        ? run.variables.property(
            call, frame, isSetting ? setting : () -> answer(call, receiver, given))
        : answer(call, receiver, given);
  }

  /** Whether the call is handed a lambda or an object that leads back to the site. */
  boolean isGivenATask(MethodCallExpr call) {
    return call.getArguments().stream().anyMatch(this::isTask);
  }

  private boolean isTask(Expression argument) {
    boolean holdsCode =
        argument.isLambdaExpr()
            || argument
                .toObjectCreationExpr()
                .flatMap(ObjectCreationExpr::getAnonymousClassBody)
                .isPresent();
    if (holdsCode) {
      return run.slice.leadsToSite(argument);
    }
    return run.slice.marks().contains(argument)
        && !argument.isMethodCallExpr()
        && !Code.isSame(argument, run.subject.slice().site());
  }

  /**
   * What is asked of an answer is a part of that answer, and what a policy says depends on what it
   * is told.
   */
  private Value answer(MethodCallExpr call, @Nullable Value receiver, List<Value> given) {
    boolean looks =
        !Operations.isOperation(call)
            || (receiver != null
                && receiver.origin() != null
                && !receiver.isKnown()
                && call.getArguments().isEmpty());
    boolean judges =
        BoundWords.asksPermission(call.getNameAsString())
            || Names.speaksOfRetry(call.getNameAsString())
            || Names.timing(call.getNameAsString()) != Timing.NONE
            || Names.isRandom(call.getNameAsString());
    List<Value> operands = new ArrayList<>(looks || judges ? given : List.of());
    if (receiver != null && !receiver.isKnown() && looks) {
      operands.add(0, receiver);
    }
    if (!looks
        || operands.stream().allMatch(operand -> operand.isKnown() || operand.origin() == null)) {
      run.failures.answered(call);
      operands.add(0, Value.outcome(call));
    }
    return Value.from(null, operands);
  }

  /** Returns whether the call was given a task, which then runs next. */
  private boolean handOver(MethodCallExpr call, List<Value> arguments) {
    if (!run.subject.isInSight() || !isGivenATask(call)) {
      return false;
    }
    for (Value argument : arguments) {
      if (argument.content() instanceof Value.Closure closure
          && run.slice.leadsToSite(closure.code())) {
        start(
            call,
            () ->
                run.invocations.apply(
                    closure, List.of(), new Frame(closure.code(), Frame.Mode.RETRY, null, 0)));
        return true;
      }
      if (argument.content() instanceof Instance object) {
        // Of a callback's methods, the one for a failure is called.
        Optional<MethodDeclaration> callback =
            run.slice.marks().stream()
                .map(Repetitions::memberOf)
                .filter(member -> Repetitions.isCallback(member) && object.has(member))
                .map(MethodDeclaration.class::cast)
                .min(
                    Comparator.comparing(
                            (MethodDeclaration method) ->
                                LoopWords.saysSuccess(method.getNameAsString()))
                        .thenComparing(Syntax::begin));
        if (callback.isPresent()) {
          Frame frame =
              new Frame(
                  callback.get(),
                  Frame.Mode.RETRY,
                  callback.get().hasParentNode() ? object.maker() : null,
                  0);
          frame.self = object;
          start(call, () -> run.invocations.enter(run.invocations.bound(frame, List.of())));
          return true;
        }
      }
    }
    return false;
  }

  /** In a loop, what is handed over is a part of the same round. */
  private void start(MethodCallExpr call, Runnable task) {
    if (run.subject.repetition().kind() == Repetition.Kind.LOOP && !Operations.waits(call)) {
      task.run();
    } else {
      run.handOver(task);
    }
  }
}
