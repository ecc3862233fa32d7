package dev.retrycensus.checker.discovery;

import dev.retrycensus.registry.Family;

/** A look-alike that a structural rule kept from being a site. */
public record SetAside(
    String path,
    int line,
    int column,
    String symbol,
    Family family,
    String form,
    String expression,
    String rule) {}
