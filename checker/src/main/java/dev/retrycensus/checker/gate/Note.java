package dev.retrycensus.checker.gate;

/** Something about an entry that a reviewer should know, and that fails nothing. */
public record Note(String id, String path, int line, String message) {}
