package dev.retrycensus.model;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** Whether a {@link Continuation} may start. */
public sealed interface Admission {
  /** It may. */
  record Admitted() implements Admission {}

  /**
   * It may not.
   *
   * @param objections all that is wrong with it, ordered by reason and then by subject
   */
  record Refused(List<Objection> objections) implements Admission {
    public Refused {
      objections = List.copyOf(objections);
    }
  }

  /**
   * One thing that is wrong with a continuation.
   *
   * @param subject the step, worker, run, deadline or amount in question
   */
  record Objection(Reason reason, String subject) {
    public Objection {
      requireNonNull(reason, "reason");
      requireNonNull(subject, "subject");
    }
  }

  /** Why a continuation is refused. */
  enum Reason {
    /** It names another run than the one that it is judged against. */
    WRONG_PREDECESSOR,
    /** It does not say what was repaired. */
    NO_REPAIR,
    /** A completed record is not carried over. */
    RECORD_MISSING,
    /** A completed record has another digest. */
    RECORD_CHANGED,
    /** A completed record is credited to another run than the one that did the work. */
    RECORD_RELABELLED,
    /** A record is carried over that the predecessor does not have. */
    RECORD_UNKNOWN,
    /** A completed step is planned again. */
    RECORD_RUN_AGAIN,
    /** A failed attempt is planned again with the same input. */
    FAILED_ATTEMPT_UNCHANGED,
    /** The worker has been used before, and may hold the state that failed. */
    WORKER_REUSED,
    /** The deadline is later than the predecessor's. */
    DEADLINE_EXTENDED,
    /** Less counts as spent than did before. */
    SPENDING_DROPPED,
    /** The cap is above the authorization's ceiling. */
    CAP_NOT_AUTHORIZED
  }
}
