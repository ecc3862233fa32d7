package dev.retrycensus.conformance.wire;

import java.time.Duration;

/** A rule's answer to one recording. */
record Judgement(Verdict verdict, String expected, String seen, Doubt doubt) {
  /** Why one play of a scenario does not settle it. */
  enum Doubt {
    NONE,
    /** A fail for being slow. A pause of the client alone, which no probe sees, looks the same. */
    SLOW,
    /** Inconclusive, because the machine's load could explain what was seen. */
    OVERLOADED,
    /** Inconclusive, because the client was slow in one play and not in the next. */
    NOT_REPEATED
  }

  /** What a rule expects, from which it words each verdict. */
  record Expected(String text) {
    Judgement verdict(Verdict verdict, String seen) {
      return new Judgement(verdict, text, seen, Doubt.NONE);
    }

    Judgement pass(String seen) {
      return verdict(Verdict.PASS, seen);
    }

    Judgement fail(String seen) {
      return verdict(Verdict.FAIL, seen);
    }

    Judgement slow(String seen) {
      return new Judgement(Verdict.FAIL, text, seen, Doubt.SLOW);
    }
  }

  /** Withdraws this verdict if the machine may have delayed the client by the margin, or more. */
  Judgement unlessDelayed(Duration drag, Duration margin) {
    if (drag.compareTo(margin) < 0) {
      return this;
    }
    String why = "; the machine was overloaded, and may have delayed it by " + Text.seconds(drag);
    return new Judgement(Verdict.INCONCLUSIVE, expected, seen + why, Doubt.OVERLOADED);
  }

  /**
   * Withdraws this verdict if the client may have been held up so badly that a timeout of its own
   * fired before it saw the reply.
   */
  Judgement unlessStarved(Duration drag) {
    return unlessDelayed(drag, Duration.ofSeconds(1));
  }

  /** Withdraws a fail for slowness that a second play did not show. */
  Judgement notRepeatedIn(Judgement again) {
    String both = seen + "; but when played again, " + again.seen();
    return new Judgement(Verdict.INCONCLUSIVE, expected, both, Doubt.NOT_REPEATED);
  }

  Judgement becomes(Verdict other, String remark) {
    return new Judgement(other, expected, seen + "; " + remark, Doubt.NONE);
  }
}
