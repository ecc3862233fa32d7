package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.machine.Closure;
import dev.retrycensus.checker.machine.Failure;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.ReentryWords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Futures, executors and timers. They all share the clock's one queue. */
final class Futures {
  private static final Pattern STAGE =
      Pattern.compile(
          "(then(Apply|Accept|Run|Compose)|handle|whenComplete|exceptionally(Compose)?)(Async)?");

  private final Machine machine;
  private final Surroundings surroundings;

  /** The futures that code outside the tree has given. */
  private final Map<Object, Promise> outside = new HashMap<>();

  private record Delayed(Value delay) {}

  private static final class Promise {
    private final List<Runnable> listeners = new ArrayList<>();
    private @Nullable Value result;
    private boolean failed;

    boolean settle(Value value, boolean isFailure) {
      if (result != null) {
        return false;
      }
      result = value;
      failed = isFailure;
      listeners.forEach(Runnable::run);
      return true;
    }

    void then(Runnable listener) {
      if (result == null) {
        listeners.add(listener);
      } else {
        listener.run();
      }
    }

    void passTo(Promise next) {
      then(() -> next.settle(Objects.requireNonNull(result), failed));
    }
  }

  Futures(Machine machine, Surroundings surroundings) {
    this.machine = machine;
    this.surroundings = surroundings;
  }

  @Nullable Value construct(Invocation call) {
    return call.name().equals("CompletableFuture") ? Value.of(new Promise()) : null;
  }

  @Nullable Value call(Invocation call) {
    Value receiver = call.receiver();
    String name = call.name();
    if (receiver == null && call.callee().owner().equals("CompletableFuture")) {
      return make(call);
    }
    if (receiver != null && receiver.content() instanceof Promise promise) {
      return on(call, promise);
    }
    if (receiver != null
        && !receiver.isKnown()
        && machine.round() != null
        && call.argument(0).content() instanceof Closure
        && STAGE.matcher(name).matches()) {
      return stage(call, promiseOf(receiver, call));
    }
    return startsTask(call) ? submit(call) : onClient(call);
  }

  /** The JDK's HTTP client starts each exchange on its executor, and so after that one's delay. */
  private @Nullable Value onClient(Invocation call) {
    Value receiver = call.receiver();
    if (call.name().equals("executor") && call.argument(0).content() instanceof Delayed) {
      return call.argument(0);
    }
    if (receiver == null || machine.round() == null) {
      return null;
    }
    if (call.name().equals("sendAsync")) {
      Optional.ofNullable(delayOf(receiver)).ifPresent(machine.clock::sleep);
      return null;
    }
    return receiver.content() instanceof Delayed ? receiver : null;
  }

  private @Nullable Value make(Invocation call) {
    Promise promise = new Promise();
    switch (call.name()) {
      case "completedFuture", "completedStage" -> promise.settle(call.argument(0), false);
      case "failedFuture", "failedStage" -> promise.settle(call.argument(0), true);
      case "supplyAsync", "runAsync" ->
          later(
              call,
              delayOf(call.argument(1)),
              () -> attempt(promise, call, call.argument(0), List.of(), false));
      case "delayedExecutor" -> {
        return Waits.amountOf(call).map(delay -> Value.of(new Delayed(delay))).orElse(null);
      }
      default -> {
        return null;
      }
    }
    return Value.of(promise);
  }

  private Value on(Invocation call, Promise promise) {
    String name = call.name();
    if (STAGE.matcher(name).matches()) {
      return stage(call, promise);
    }
    return switch (name) {
      case "complete" -> Value.of(promise.settle(call.argument(0), false));
      case "completeExceptionally" -> Value.of(promise.settle(call.argument(0), true));
      case "completeOnTimeout" -> {
        Invocation time =
            new Invocation(
                call.call(), call.frame(), null, call.arguments().subList(1, call.arity()));
        later(
            call, Waits.amountOf(time).orElse(null), () -> promise.settle(call.argument(0), false));
        yield Value.of(promise);
      }
      case "isDone" -> Value.of(promise.result != null);
      case "isCompletedExceptionally" -> Value.of(promise.failed);
      case "isCancelled" -> Value.of(false);
      case "get", "join" -> await(call, promise);
      case "toCompletableFuture", "orTimeout", "copy", "minimalCompletionStage" ->
          Value.of(promise);
      default -> Value.NONE;
    };
  }

  private Value await(Invocation call, Promise promise) {
    while (promise.result == null && machine.round() != null && machine.clock.runNext()) {
      machine.clock.countIdleTime();
    }
    if (promise.failed) {
      throw new Thrown(
          Value.of(
              new Failure(
                  Failure.lineageOf(
                      call.name().equals("get")
                          ? java.util.concurrent.ExecutionException.class
                          : java.util.concurrent.CompletionException.class),
                  true,
                  null)),
          call.span());
    }
    return Objects.requireNonNullElseGet(promise.result, () -> surroundings.answer(call));
  }

  private Value stage(Invocation call, Promise before) {
    String name = call.name();
    Promise after = new Promise();
    Runnable step =
        () -> {
          Value result = Objects.requireNonNull(before.result);
          List<Value> both =
              before.failed ? List.of(Value.NULL, result) : List.of(result, Value.NULL);
          Value function = call.argument(0);
          if (name.startsWith("handle")) {
            attempt(after, call, function, both, false);
          } else if (name.startsWith("whenComplete")) {
            attempt(new Promise(), call, function, both, false);
            before.passTo(after);
          } else if (before.failed == name.startsWith("exceptionally")) {
            attempt(
                after,
                call,
                function,
                name.startsWith("thenRun") ? List.of() : List.of(result),
                name.contains("Compose"));
          } else {
            before.passTo(after);
          }
        };
    before.then(name.endsWith("Async") ? () -> later(call, delayOf(call.argument(1)), step) : step);
    return Value.of(after);
  }

  /** Settles the promise with what the function gives or throws. */
  private void attempt(
      Promise promise, Invocation call, Value function, List<Value> arguments, boolean composes) {
    Value result;
    try {
      result =
          surroundings.guarded(
              !call.callee().isDiscarded(),
              () -> machine.driver().apply(function, arguments, call));
    } catch (Thrown thrown) {
      promise.settle(thrown.exception, true);
      return;
    }
    if (composes) {
      promiseOf(result, call).passTo(promise);
    } else {
      promise.settle(result, false);
    }
  }

  /** One that is not known is the operation's, and has failed or given an answer by now. */
  private Promise promiseOf(Value future, Invocation call) {
    if (future.content() instanceof Promise own) {
      return own;
    }
    Promise known = outside.get(future.content());
    if (known == null) {
      known = new Promise();
      machine.driver().need(future);
      boolean fails = machine.round() != null && surroundings.choose(call.on(future), 2) == 0;
      known.settle(
          fails ? Value.of(new Failure(List.of("Throwable"), false, null)) : future.obscured(),
          fails);
      if (future.isOutcome()) {
        outside.put(future.content(), known);
      }
    }
    return known;
  }

  private boolean startsTask(Invocation call) {
    Value receiver = call.receiver();
    boolean isExecutor =
        (receiver != null && receiver.content() instanceof Delayed)
            || call.name().equals("setTimer")
            || ReentryWords.runsTask(call.callee().receiverName(), call.name())
            || (Spelling.matches(call.name(), "execute|submit") && call.arity() == 1);
    return isExecutor
        && call.arguments().stream()
            .anyMatch(one -> one.content() instanceof Closure || surroundings.leadsToSite(one));
  }

  private Value submit(Invocation call) {
    Value task =
        call.arguments().stream()
            .filter(one -> one.content() instanceof Closure || surroundings.leadsToSite(one))
            .findFirst()
            .orElseThrow();
    Value receiver = call.receiver();
    if (receiver != null && !receiver.isKnown() && receiver.has(Trait.SITE)) {
      machine.driver().need(receiver);
    }
    Value delay =
        receiver != null && receiver.content() instanceof Delayed
            ? delayOf(receiver)
            : Waits.amountOf(call).orElse(null);
    if (delay == null && Vocabulary.waits(call.call()) && call.arity() > 1) {
      delay = Value.from(null, call.name(), call.arguments());
    }
    Promise promise = new Promise();
    later(call, delay, () -> attempt(promise, call, task, List.of(), false));
    return Value.of(promise);
  }

  /** An executor that is not known may be a delayed one that was not followed. */
  private @Nullable Value delayOf(Value executor) {
    if (executor.content() instanceof Delayed delayed) {
      return delayed.delay();
    }
    boolean mayDelay =
        executor.gaps().stream()
            .anyMatch(
                gap ->
                    gap instanceof Gap.Unfollowed open
                        && open.dependency() instanceof Dependency.Result);
    if (mayDelay) {
      machine.driver().need(executor);
    }
    return null;
  }

  private void later(Invocation call, @Nullable Value delay, Runnable work) {
    surroundings.submit(call, delay, work);
  }
}
