package dev.retrycensus.checker.facts;

/** Where a site stands and what form it has: all that the analysis needs to find its code again. */
public record Construct(
    String path, String symbol, int line, int column, Form form, boolean likelyRetry) {}
