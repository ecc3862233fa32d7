package dev.retrycensus.checker.report;

import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Risk;
import dev.retrycensus.checker.facts.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Internal: the retries that {@code list} ends with, and the report opens with.
 *
 * @param unranked how many have figures that are too little known to place them
 */
public record Worst(List<Ranked> first, int unranked) {
  private static final int NAMED = 3;

  /** {@code rank} counts from 1. */
  public record Ranked(int rank, Listing row, Risk risk) {}

  public static Worst among(List<Listing> rows) {
    List<Ranked> first = new ArrayList<>();
    int unranked = 0;
    for (Listing row : rows.stream().sorted(Listing.Order.RISK.worstFirst()).toList()) {
      Risk risk = row.role() == Role.PART ? null : row.risk().orElse(null);
      if (risk == null) {
        continue;
      }
      if (risk.level() == Risk.Level.UNRANKED) {
        unranked += row.role() == Role.HEADER ? 0 : 1;
      } else if (first.size() < NAMED) {
        first.add(new Ranked(first.size() + 1, row, risk));
      }
    }
    return new Worst(first, unranked);
  }

  /** So that nobody takes what is unknown for harmless. */
  public Optional<String> caveat() {
    return unranked == 0
        ? Optional.empty()
        : Optional.of(
            "Not ranked: " + unranked + " whose attempts are unknown, and which may be worse.");
  }
}
