package dev.retrycensus.checker.gate;

import dev.retrycensus.registry.Labelled;

/** How the user runs the tool, and so how a message spells the command to run next. */
public enum FrontEnd implements Labelled {
  COMMAND_LINE,
  /** {@code mvn retry-census:GOAL}. */
  MAVEN,
  /** {@code gradle :retryCensusCommand --args=...}. */
  GRADLE,
  /** The same, in a build that has a {@code gradlew}. */
  GRADLE_WRAPPER
}
