package dev.retrycensus.checker.source;

import java.util.List;

/** What came of reading a config file. */
public sealed interface Reading {
  record WellFormed(List<Setting> settings) implements Reading {}

  /** {@code fault} says where and why. */
  record Malformed(String fault) implements Reading {}
}
