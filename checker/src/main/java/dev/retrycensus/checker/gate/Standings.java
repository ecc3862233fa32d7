package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.StoredEntry;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Internal: tells each site's standing from its entry and its findings. */
public final class Standings {
  private Standings() {}

  public static Function<Site, Standing> in(Registry registry, List<Finding> findings) {
    Set<String> failing =
        findings.stream()
            .filter(finding -> finding.type() != Finding.Type.UNCLASSIFIED)
            .map(Finding::id)
            .collect(Collectors.toSet());
    return site ->
        of(
            registry.find(site.id()).flatMap(StoredEntry::entry).orElse(null),
            failing.contains(site.id().toString()));
  }

  /** An entry with a finding proves nothing, whatever it claims. */
  public static Standing of(@Nullable Entry entry, boolean hasFinding) {
    if (hasFinding) {
      return Standing.FAILING;
    }
    if (entry == null) {
      return Standing.UNCLASSIFIED;
    }
    return switch (entry.kind()) {
      case BACKLOG -> Standing.BACKLOG;
      case ACCEPTED_RISK -> Standing.ACCEPTED_RISK;
      case NOT_A_RETRY -> Standing.NOT_A_RETRY;
      case RETRY_GROWTH, RETRY_AFTER, RETRY_LOOP -> by(entry.bounds());
    };
  }

  private static Standing by(List<Bound> bounds) {
    if (bounds.isEmpty()) {
      return Standing.NO_WAIT;
    }
    List<Bound> own = bounds.stream().filter(bound -> bound.carrier() != Carrier.CALLER).toList();
    if (own.isEmpty()) {
      return Standing.CALLERS;
    }
    return own.stream().anyMatch(bound -> bound.when() == null)
        ? Standing.BOUNDED
        : Standing.CONDITIONAL;
  }
}
