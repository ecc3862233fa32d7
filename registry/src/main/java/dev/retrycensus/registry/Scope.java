package dev.retrycensus.registry;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the census covers.
 *
 * @param families those to discover; iterates in the order of {@link Family}
 * @param policies the project's own backoff builders, as {@code Type.method}
 * @param exclude files that are counted but not read
 * @param sources folders and source jars, relative to the root, with the source of dependencies
 */
public record Scope(
    Set<Family> families, List<String> policies, List<Exclusion> exclude, List<String> sources) {
  public static final Scope DEFAULT =
      new Scope(EnumSet.allOf(Family.class), List.of(), List.of(), List.of());

  public Scope {
    Set<Family> ordered = EnumSet.noneOf(Family.class);
    ordered.addAll(families);
    families = Collections.unmodifiableSet(ordered);
    policies = List.copyOf(policies);
    exclude = List.copyOf(exclude);
    sources = sources.stream().distinct().toList();
  }

  public Scope withFamilies(Set<Family> others) {
    return new Scope(others, policies, exclude, sources);
  }

  /** With these sources of dependencies as well. */
  public Scope reading(List<String> more) {
    return new Scope(
        families, policies, exclude, Stream.concat(sources.stream(), more.stream()).toList());
  }

  /** With these families on as well. */
  public Scope plus(Set<Family> more) {
    Set<Family> all = new HashSet<>(families);
    all.addAll(more);
    return withFamilies(all);
  }

  /** All that either scope covers. */
  public Scope widenedTo(Scope other) {
    return new Scope(
        plus(other.families).families,
        Stream.concat(policies.stream(), other.policies.stream()).distinct().toList(),
        exclude.stream()
            .filter(own -> other.exclude.stream().anyMatch(same -> same.glob().equals(own.glob())))
            .toList(),
        sources);
  }

  /** Files left out of the census, by a glob on their path relative to the root, and why. */
  public record Exclusion(String glob, String reason) {}
}
