package dev.retrycensus.checker.library;

import dev.retrycensus.checker.source.Configuration;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a policy's figures may depend on beside its own code.
 *
 * @param mentions whether any production code has one of these words, or a config file one that is
 *     in quotes
 */
public record PolicyContext(
    Versions versions, Configuration configuration, Predicate<Set<String>> mentions) {
  public PolicyContext assuming(Map<String, String> values) {
    return new PolicyContext(versions, configuration.assuming(values), mentions);
  }
}
