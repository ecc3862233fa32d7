package dev.retrycensus.checker.discovery;

import dev.retrycensus.checker.source.Coverage;
import java.util.List;

/** What one look at a tree found, sorted by path and position. */
public record Census(List<Site> sites, List<SetAside> setAside, Coverage coverage) {
  public Census {
    sites = List.copyOf(sites);
    setAside = List.copyOf(setAside);
  }
}
