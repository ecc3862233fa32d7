package dev.retrycensus.checker.cli;

/** The exit codes that every command shares. */
final class ExitCode {
  static final int CLEAN = 0;
  static final int FINDINGS = 1;
  static final int NO_VERDICT = 2;

  private ExitCode() {}
}
