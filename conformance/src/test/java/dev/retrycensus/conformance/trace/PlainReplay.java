package dev.retrycensus.conformance.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The replay model written a second time, without the library, and with one chosen fault. */
record PlainReplay(Fault fault) implements TraceImplementation {
  enum Fault {
    NONE,
    ERROR_MEANS_NO_EFFECT,
    TRUSTS_PARTIAL_EVIDENCE,
    TRUSTS_ANY_KEY,
    REPLAYS_PATCH,
    ALLOWS_A_FRESH_KEY,
    REVIVES_EXPIRED_GRANT,
    REUSES_SINGLE_USE_GRANT
  }

  @Override
  public List<?> answer(List<Event> trace) {
    List<Object> answers = new ArrayList<>();
    Event earlier = null;
    boolean honoursKey = false;
    long now = 0;
    long until = Long.MAX_VALUE;
    long sendsLeft = Long.MAX_VALUE;
    for (Event event : trace) {
      switch (event.name()) {
        case "attempt" -> {
          earlier = event;
          if (fault == Fault.REVIVES_EXPIRED_GRANT && event.text(4).equals("not-dispatched")) {
            until = Math.max(until, now);
          }
        }
        case "honours-key" -> honoursKey = event.flag(0);
        case "grant" -> {
          until = event.number(0);
          sendsLeft = event.flag(1) && fault != Fault.REUSES_SINGLE_USE_GRANT ? 1 : Long.MAX_VALUE;
        }
        case "advance" -> now = Math.max(now, event.number(0));
        case "decide" ->
            answers.add(decide(earlier, event, honoursKey || fault == Fault.TRUSTS_ANY_KEY));
        default -> {
          String authority = sendsLeft == 0 ? "consumed" : now > until ? "expired" : "granted";
          sendsLeft -= authority.equals("granted") ? 1 : 0;
          answers.add(authority);
        }
      }
    }
    return answers;
  }

  private String decide(Event earlier, Event next, boolean honoursKey) {
    String method = earlier.text(0);
    String evidence = earlier.text(4);
    boolean safe =
        evidence.equals("not-dispatched")
            || (honoursKey && !earlier.isNull(3))
            || !Set.of("POST", "PATCH", "CONNECT").contains(method)
            || (fault == Fault.REPLAYS_PATCH && method.equals("PATCH"))
            || (fault == Fault.ERROR_MEANS_NO_EFFECT && evidence.equals("received"))
            || (fault == Fault.TRUSTS_PARTIAL_EVIDENCE && evidence.equals("not-observed"));
    if (!safe) {
      return evidence.equals("received") ? "reconcile" : "investigate";
    }
    int parts = fault == Fault.ALLOWS_A_FRESH_KEY ? 3 : 4;
    return earlier.arguments().subList(0, parts).equals(next.arguments().subList(0, parts))
        ? "safe"
        : "identity-changed";
  }
}
