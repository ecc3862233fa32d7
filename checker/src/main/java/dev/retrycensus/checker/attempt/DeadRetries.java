package dev.retrycensus.checker.attempt;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds why a retry cannot work. */
public final class DeadRetries {
  private static final Pattern UNWRAPS =
      Pattern.compile(Operation.ANY + "|Throwable|(Runtime|Execution|Completion)?Exception");
  private static final Pattern ENDS_TRANSACTION =
      Pattern.compile(
          "\\w*(OptimisticLock|Stale|Deadlock|CannotAcquireLock|ConcurrencyFailure)\\w*");

  private DeadRetries() {}

  /** For a method with a library's annotation. Only Spring's proxies miss a bean's own calls. */
  public static Optional<Caution> ofAnnotated(Procedure method, Span annotation, Program program) {
    if (!program.refersTo(annotation, "org.springframework")) {
      return Optional.empty();
    }
    // A framework may call a method that has another annotation, or that stands in an interface.
    boolean isOnlyOnThis =
        method.hasBody()
            && method.annotations().stream()
                .allMatch(
                    one ->
                        one.span().contains(annotation)
                            || Vocabulary.onlyDocuments(one)
                            || one.name().equals("Transactional"))
            && method.annotation("Override").isEmpty()
            && program
                .callers(method)
                .match(
                    all -> !all.isEmpty() && all.stream().allMatch(DeadRetries::isOnThis),
                    cutoff -> false);
    String why =
        method.isPrivate()
            ? "private"
            : method.isStatic() ? "static" : isOnlyOnThis ? "only called on this" : "";
    return why.isEmpty()
        ? Optional.empty()
        : Optional.of(caution(Fault.NO_PROXY, method.name() + " is " + why, annotation));
  }

  private static boolean isOnThis(Point use) {
    return Instruction.callIn(use.instruction())
        .filter(
            call ->
                call.receiver() == null
                    || use.procedure().body().definitionsOf(call.receiver()).stream()
                        .anyMatch(
                            self ->
                                self.instruction() instanceof Instruction.Assign assign
                                    && assign.value() instanceof Expression.This))
        .isPresent();
  }

  /** {@code retriesOn} is as {@link Operation} has it. */
  public static Optional<Caution> in(AttemptCode code, List<String> retriesOn) {
    return spentCall(code)
        .or(() -> wrapped(code, retriesOn))
        .or(() -> staleTransaction(code, retriesOn));
  }

  /** A call of OkHttp or Retrofit can be run once. */
  private static Optional<Caution> spentCall(AttemptCode code) {
    return code.points().stream()
        .filter(
            point ->
                point.instruction() instanceof Instruction.Call call
                    && call.callee().name().matches("execute|enqueue")
                    && call.receiver() != null
                    && call.callee()
                        .type()
                        .filter(type -> type.name().equals("Call") && !type.hasSource())
                        .isPresent()
                    && code.isKept(point.procedure(), call.receiver()))
        .findFirst()
        .map(
            point ->
                caution(
                    Fault.CALL_SPENT,
                    "each attempt runs the same call, which can be run once",
                    point.span()));
  }

  /** Spring's retries look through to the cause. */
  private static Optional<Caution> wrapped(AttemptCode code, List<String> retriesOn) {
    List<Point> work =
        code.top().stream()
            .filter(
                point ->
                    point.instruction() instanceof Instruction.Call call
                        && call.callee().dispatch() != Callee.Dispatch.NEW
                        && code.tree().effects().roleOf(call).canFail()
                        && !Vocabulary.standsBeside(call))
            .toList();
    if (work.isEmpty()
        || retriesOn.isEmpty()
        || !retriesOn.stream()
            .allMatch(name -> name.endsWith("Exception") && !UNWRAPS.matcher(name).matches())
        || code.tree().program().refersTo(work.get(0).span(), "org.springframework")) {
      return Optional.empty();
    }
    List<Optional<String>> wrappers =
        work.stream().map(call -> wrapperAt(call, code, retriesOn)).toList();
    return wrappers
        .get(0)
        .filter(any -> wrappers.stream().allMatch(Optional::isPresent))
        .map(
            wrapper ->
                caution(
                    Fault.FAILURE_WRAPPED,
                    "it retries "
                        + String.join(" and ", retriesOn)
                        + ", which arrives inside a "
                        + wrapper,
                    work.get(0).span()));
  }

  /** The exception that the attempt throws in the place of each retried one from this call. */
  private static Optional<String> wrapperAt(Point call, AttemptCode code, List<String> retriesOn) {
    Instruction.Call own = (Instruction.Call) call.instruction();
    Body body = call.procedure().body();
    List<Block.Handler> handlers =
        call.block().handlers().stream().filter(Block.Handler::takesFailures).toList();
    if (handlers.stream()
            .flatMap(handler -> handler.types().stream())
            .noneMatch(type -> UNWRAPS.matcher(type.name()).matches())
        && Stream.concat(
                Stream.of(own),
                body.usesOf(own.target()).stream()
                    .flatMap(use -> Instruction.callIn(use.instruction()).stream()))
            .anyMatch(
                one ->
                    one.callee().name().equals("join")
                        && one.arguments().isEmpty()
                        && one.callee().targets().isEmpty()
                        && one.callee()
                            .type()
                            .filter(type -> type.name().contains("Thread"))
                            .isEmpty())) {
      return Optional.of("CompletionException");
    }
    return handlers.stream()
        .filter(handler -> handler.types().stream().map(Type::name).toList().containsAll(retriesOn))
        .limit(1)
        .filter(
            handler -> code.top().stream().anyMatch(point -> point.block().equals(handler.block())))
        .flatMap(
            handler ->
                handler.block().end() instanceof Instruction.Throw thrown
                    ? body.definitionsOf(thrown.value()).stream()
                    : Stream.empty())
        .flatMap(made -> Instruction.callIn(made.instruction()).stream())
        .filter(made -> made.callee().dispatch() == Callee.Dispatch.NEW)
        .flatMap(made -> made.callee().type().stream())
        .filter(type -> type.isLineageKnown() && Collections.disjoint(type.lineage(), retriesOn))
        .map(Type::name)
        .findFirst();
  }

  private static Optional<Caution> staleTransaction(AttemptCode code, List<String> retriesOn) {
    boolean startsOwn =
        code.points().stream()
                .map(Point::procedure)
                .distinct()
                .anyMatch(
                    one ->
                        one.mayMention("REQUIRES_NEW")
                            || one.mayMention("PROPAGATION_REQUIRES_NEW"))
            || AttemptCode.callsIn(code.top())
                .anyMatch(
                    call ->
                        call.callee()
                            .receiverName()
                            .toLowerCase(Locale.ROOT)
                            .matches(".*(transaction|tx).*"));
    // Around an annotated method, the retry's proxy stands outside that of the transaction.
    return code.top().stream()
        .limit(1)
        .filter(
            first ->
                first.block().loop() != null
                    && Vocabulary.isTransactional(first.procedure())
                    && !startsOwn
                    && retriesOn.stream().anyMatch(ENDS_TRANSACTION.asMatchPredicate()))
        .map(
            first ->
                caution(
                    Fault.TRANSACTION_STALE,
                    "it retries a conflict inside the transaction of " + first.procedure().name(),
                    first.span()))
        .findFirst();
  }

  private static Caution caution(Fault fault, String fact, Span at) {
    return fault.caution(fact, at.path(), at.line());
  }
}
