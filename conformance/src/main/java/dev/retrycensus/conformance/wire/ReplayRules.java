package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.internal.Labels;
import dev.retrycensus.conformance.wire.Judgement.Expected;
import dev.retrycensus.model.Evidence;
import dev.retrycensus.model.Replay;
import dev.retrycensus.model.Request;
import java.util.List;

/** Whether a client sends again what the receiver has already read. */
final class ReplayRules {
  private ReplayRules() {}

  /** A replay is a fact whenever it arrives, so no load puts these verdicts in doubt. */
  static Judgement replay(Recording run, Settings settings) {
    Replay repeat = decide(run.first(), run.first(), settings);
    Expected expected =
        new Expected(
            repeat == Replay.SAFE
                ? "no replay, or one with the same key and body"
                : "no replay: the model answers \"" + Labels.of(repeat) + "\"");
    List<Attempt> attempts = run.attempts();
    for (int i = 1; i < attempts.size(); i++) {
      Attempt earlier = attempts.get(i - 1);
      Attempt next = attempts.get(i);
      if (decide(earlier, next, settings) != Replay.SAFE) {
        return expected.fail(
            "request " + (i + 1) + " is a replay " + flaw(earlier.request(), next.request()));
      }
    }
    return AdviceRules.stops(expected, run, settings);
  }

  static Judgement oneReceipt(Recording run, Settings settings) {
    Expected expected = new Expected("exactly one request, and a clean return");
    String seen = Text.count(run.attempts().size(), "request");
    if (run.retried()) {
      return expected.fail(seen).unlessStarved(run.drag(run.waited()));
    }
    return run.ended(Ending.Kind.RETURNED)
        ? expected.pass(seen)
        : expected
            .verdict(
                Verdict.INCONCLUSIVE, seen + ", but the client did not take the 204 for a success")
            .unlessStarved(run.drag(run.waited()));
  }

  static Judgement noReceipt(Recording run, Settings settings) {
    Expected expected = new Expected("no request");
    return run.attempts().isEmpty()
        ? expected.verdict(
            Verdict.SKIPPED, "the receiver recorded nothing, which is no pass for a client")
        : expected.verdict(
            Verdict.INCONCLUSIVE, "the receiver recorded a request that the client did not send");
  }

  /** The evidence is the client's: after a closed connection, it cannot know what was read. */
  private static Replay decide(Attempt earlier, Attempt next, Settings settings) {
    Evidence evidence = earlier.unanswered() ? Evidence.UNKNOWN : Evidence.RECEIVED;
    return Replay.decide(earlier.request(), evidence, next.request(), settings.receiver());
  }

  private static String flaw(Request earlier, Request next) {
    if (!earlier.key().equals(next.key())) {
      return "with another key";
    }
    if (!earlier.payload().equals(next.payload())) {
      return "with another body";
    }
    if (!earlier.equals(next)) {
      return "with another method or target";
    }
    return earlier.key().isEmpty()
        ? "with no key"
        : "with a key that the receiver is not declared to honour";
  }
}
