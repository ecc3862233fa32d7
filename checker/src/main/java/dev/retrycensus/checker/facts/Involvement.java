package dev.retrycensus.checker.facts;

import java.util.List;

/**
 * Internal: how a site stands to the retries of its tree.
 *
 * @param partOf the retries that it serves; empty unless it is a part
 */
public record Involvement(Role role, List<Construct> partOf, List<Use> uses) {
  public static Involvement as(Role role) {
    return new Involvement(role, List.of(), List.of());
  }
}
