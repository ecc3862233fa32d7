package dev.retrycensus.conformance.wire;

/** Judges a recording that holds at least one request. */
@FunctionalInterface
interface Rule {
  Judgement judge(Recording recording, Settings settings);
}
