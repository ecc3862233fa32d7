package dev.retrycensus.checker.ir;

/** A piece of source. Two are equal if they are the same piece. */
public interface Span {
  String path();

  int line();

  /** The code, on one line. */
  String text();

  /** The member that holds it, as {@code Type.member}. */
  String symbol();

  /** Whether the other is this piece, or lies within it. */
  boolean contains(Span other);
}
