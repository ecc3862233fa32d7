package dev.retrycensus.checker.ir;

import java.util.stream.Stream;

/** The operators with two operands. Those with one are written with these: {@code 0 - x}. */
public enum Operator {
  PLUS("+"),
  MINUS("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%"),
  BINARY_AND("&"),
  BINARY_OR("|"),
  XOR("^"),
  LEFT_SHIFT("<<"),
  SIGNED_RIGHT_SHIFT(">>"),
  UNSIGNED_RIGHT_SHIFT(">>>"),
  LESS("<"),
  LESS_EQUALS("<="),
  GREATER(">"),
  GREATER_EQUALS(">="),
  EQUALS("=="),
  NOT_EQUALS("!=");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  /** On values that are already worked out, {@code &&} is {@code &}. */
  public static Operator of(String symbol) {
    String strict = symbol.equals("&&") || symbol.equals("||") ? symbol.substring(1) : symbol;
    return Stream.of(values()).filter(one -> one.symbol.equals(strict)).findFirst().orElseThrow();
  }

  public String symbol() {
    return symbol;
  }

  /** Whether it says which side is larger. */
  public boolean orders() {
    return this == LESS || this == LESS_EQUALS || this == GREATER || this == GREATER_EQUALS;
  }

  public boolean equates() {
    return this == EQUALS || this == NOT_EQUALS;
  }
}
