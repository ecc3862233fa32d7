package dev.retrycensus.checker.source;

/** Where reading stops with a refusal. Each lies well above what generated code reaches. */
public final class Limits {
  public static final int FILE_MEGABYTES = 64;

  /** Tokens in a Java file. The lexer stops here, before a small heap is full. */
  public static final int FILE_TOKENS = 4_000_000;

  /** Members in a Java file, those of nested types included. A class file holds 65,535 methods. */
  public static final int MEMBERS = 200_000;

  /** Brackets within brackets, in a member that has to be parsed. */
  public static final int NESTING = 1_000;

  /** Block lambdas within each other. Each doubles JavaParser's time; past this it is not asked. */
  public static final int LAMBDAS = 14;

  /**
   * Links in one chain of {@code else if}. Each nests the rest one deeper, and the analysis asks
   * about pairs of them; past this the member is not parsed.
   */
  public static final int ELSE_IFS = 100;

  /** Tokens in a member that has to be parsed; the JVM itself refuses far smaller methods. */
  public static final int MEMBER_TOKENS = 500_000;

  /** Values in a YAML file once its aliases are expanded. */
  public static final int SETTINGS = 1_000_000;

  private Limits() {}
}
