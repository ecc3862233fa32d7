package dev.retrycensus.checker.ir;

/** The scanned code's {@code null}, where Java's own means "not known". */
public enum Nothing {
  NULL
}
