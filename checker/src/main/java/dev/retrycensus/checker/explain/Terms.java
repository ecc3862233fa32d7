package dev.retrycensus.checker.explain;

import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import java.util.List;
import java.util.function.Function;

/** Internal: the registry's words for people who have not learnt them yet. */
public final class Terms {
  private Terms() {}

  /** To follow "The count". */
  public static String of(Lifetime lifetime) {
    return switch (lifetime) {
      case IN_CYCLE -> "starts afresh for each operation";
      case PROCESS_LOCAL -> "outlives an operation, until a restart";
      case PERSISTED -> "survives a restart";
      case CALLER_DEFINED -> "is kept by its callers";
    };
  }

  public static String of(Carrier carrier) {
    return switch (carrier) {
      case MAX_DELAY -> "a cap on each wait";
      case MAX_ATTEMPTS -> "a limit on attempts";
      case MAX_WINDOW -> "a deadline";
      case TERMINAL_STATE -> "a final state";
      case CALLER -> "a limit that its caller sets";
    };
  }

  public static String of(Replay.Basis basis) {
    return switch (basis) {
      case READ_ONLY -> "the request only reads";
      case IDEMPOTENT -> "twice has the effect of once";
      case IDEMPOTENCY_KEY -> "one idempotency key serves all attempts";
      case NOT_DISPATCHED -> "only what was never sent is tried again";
      case READBACK -> "it first looks whether the last attempt took effect";
      case CALLER -> "the caller, who hands it the work, answers for any harm";
    };
  }

  /** Each label with its meaning, as {@code a (this), b (that) or c (the other)}. */
  public static <E extends Labelled> String choices(List<E> all, Function<E, String> meaning) {
    List<String> each =
        all.stream().map(one -> one.label() + " (" + meaning.apply(one) + ")").toList();
    return String.join(", ", each.subList(0, each.size() - 1)) + " or " + each.get(each.size() - 1);
  }
}
