package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.internal.Labels;

/**
 * How a client's call ended. The server alone cannot tell waiting from giving up from crashing.
 *
 * @param report what the client returned, threw or printed, fit to show
 */
record Ending(Kind kind, String report) {
  enum Kind {
    RETURNED,
    GAVE_UP,
    CRASHED,
    /** It had not ended when the kit stopped it. */
    CUT_OFF,
    NOT_RUN
  }

  static final Ending NOT_RUN = new Ending(Kind.NOT_RUN, "");

  @Override
  public String toString() {
    return Labels.of(kind).replace('-', ' ') + (report.isEmpty() ? "" : ": " + report);
  }
}
