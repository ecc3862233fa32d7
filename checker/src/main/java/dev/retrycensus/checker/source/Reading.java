package dev.retrycensus.checker.source;

import java.util.List;

/** What came of reading a config file. */
public sealed interface Reading {
  /** None if the file is not well-formed, as a template is not. */
  List<Setting> settings();

  record WellFormed(List<Setting> settings) implements Reading {}

  /** {@code fault} says where and why. */
  record Malformed(String fault) implements Reading {
    @Override
    public List<Setting> settings() {
      return List.of();
    }
  }
}
