package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Lifetime;
import org.jspecify.annotations.Nullable;

/** The lifetime that the code suggests; null where it does not say enough. */
public record Suggestion(@Nullable Lifetime lifetime, String reason) {}
