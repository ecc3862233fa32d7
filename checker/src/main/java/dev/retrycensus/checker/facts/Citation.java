package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Witness;

/** A witness that resolves, and where. */
public record Citation(Witness witness, String path, int line) {}
