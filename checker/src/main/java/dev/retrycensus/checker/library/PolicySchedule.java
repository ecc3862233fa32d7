package dev.retrycensus.checker.library;

import dev.retrycensus.checker.source.Configuration;

/** Works out what a library does with a policy, by the catalogue's formula for it. */
public final class PolicySchedule {
  private PolicySchedule() {}

  /** For a policy that Java code builds. */
  public static PolicyFacts of(PolicyUse use, Versions versions, Configuration configuration) {
    return PolicyFacts.unknown("the catalogue has no formula for this policy");
  }

  /** For the site at this line of a config file. */
  public static PolicyFacts ofSetting(
      Configuration configuration, Versions versions, String path, int line) {
    return PolicyFacts.unknown("the catalogue has no formula for this policy");
  }
}
