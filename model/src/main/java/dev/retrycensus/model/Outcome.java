package dev.retrycensus.model;

/** How an attempt ended. No outcome grants a retry by itself: see {@link Replay}. */
public enum Outcome {
  /** The peer's answer arrived in full and in time, whatever it said. */
  COMPLETED,
  /** The local deadline ended the attempt. This is a failure, and not the peer's. */
  DEADLINE_EXHAUSTED,
  /** The peer was silent for longer than the transport timeout. */
  TRANSPORT_STALLED,
  /** The caller cancelled. This is never reported as a timeout. */
  CANCELLED
}
