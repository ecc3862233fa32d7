package dev.retrycensus.checker.gate;

/**
 * Something about an entry, or about the {@code scope}, that a reviewer should know, and that fails
 * nothing.
 */
public record Note(String id, String path, int line, String message) {}
