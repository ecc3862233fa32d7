package dev.retrycensus.registry;

/** Something wrong at a place in the registry file. Lines and columns count from 1. */
public record Problem(int line, int column, String message) {}
