package dev.retrycensus.conformance.trace;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The deadline model written a second time, without the library, and with one chosen fault. */
record PlainDeadline(Fault fault) implements TraceImplementation {
  enum Fault {
    NONE,
    IGNORES_PROGRESS,
    PROGRESS_RENEWS_DEADLINE,
    RETRY_RENEWS_DEADLINE,
    CLAMPS_OVERRIDE,
    BLAMES_THE_PEER,
    CANCEL_IS_A_TIMEOUT,
    WAITS_PAST_DEADLINE,
    IGNORES_UNCERTAIN_COST,
    RETRY_RESETS_SPENDING,
    IGNORES_CEILING
  }

  @Override
  public List<?> answer(List<Event> trace) {
    List<Object> answers = new ArrayList<>();
    State state = null;
    for (Event event : trace) {
      if (event.name().equals("start")) {
        state = new State(event);
      } else {
        state.apply(event, answers);
      }
    }
    return answers;
  }

  private final class State {
    private final long allowed;
    private final long timeout;
    private long deadline;
    private long now;
    private long heard;
    private String outcome = "running";
    private boolean cancelled;
    private BigDecimal cap;
    private BigDecimal spent = BigDecimal.ZERO;

    State(Event start) {
      long chosen = start.number(start.isNull(2) ? 0 : 2);
      allowed = fault == Fault.CLAMPS_OVERRIDE ? Math.min(chosen, start.number(0)) : chosen;
      deadline = allowed;
      timeout = start.number(1);
      cap = start.amount(3);
    }

    void apply(Event event, List<Object> answers) {
      switch (event.name()) {
        case "advance" -> now = Math.max(now, event.number(0));
        case "progress" -> {
          heard = fault == Fault.IGNORES_PROGRESS ? heard : now;
          deadline = fault == Fault.PROGRESS_RENEWS_DEADLINE ? now + allowed : deadline;
        }
        case "complete" -> end("completed");
        case "cancel" -> {
          cancelled = true;
          end(fault == Fault.CANCEL_IS_A_TIMEOUT ? "deadline-exhausted" : "cancelled");
        }
        case "retry" -> {
          heard = now;
          outcome = cancelled ? "cancelled" : "running";
          deadline = fault == Fault.RETRY_RENEWS_DEADLINE ? now + allowed : deadline;
          spent = fault == Fault.RETRY_RESETS_SPENDING ? BigDecimal.ZERO : spent;
        }
        case "spend" -> spent = spent.add(event.amount(0));
        case "uncertain" ->
            spent = fault == Fault.IGNORES_UNCERTAIN_COST ? spent : spent.add(event.amount(0));
        case "outcome" -> answers.add(outcome);
        case "remaining" -> answers.add(Math.max(0, deadline - now));
        case "timeout-can-fire" -> answers.add(timeout < allowed);
        case "spent" -> answers.add(spent.stripTrailingZeros());
        default -> answers.add(admits(event) ? "admitted" : "refused");
      }
      if (heard + timeout < Math.min(now, deadline)) {
        end("transport-stalled");
      } else if (now > deadline) {
        end(fault == Fault.BLAMES_THE_PEER ? "transport-stalled" : "deadline-exhausted");
      }
    }

    private boolean admits(Event event) {
      if (event.name().equals("wait")) {
        return !cancelled
            && now + (fault == Fault.WAITS_PAST_DEADLINE ? 0 : event.number(0)) <= deadline;
      }
      if (event.name().equals("afford")) {
        return now <= deadline && spent.add(event.amount(0)).compareTo(cap) <= 0;
      }
      boolean authorized =
          fault == Fault.IGNORES_CEILING || event.amount(0).compareTo(event.amount(1)) <= 0;
      cap = authorized ? event.amount(0) : cap;
      return authorized;
    }

    private void end(String how) {
      outcome = outcome.equals("running") ? how : outcome;
    }
  }
}
