package dev.retrycensus.checker.facts;

/** A call that hands a retry an operation, and no values. */
public record Use(String path, int line) {}
