package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.registry.Labelled;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/**
 * Everything that a command takes from its process, so that a test can stand in for it.
 *
 * @param out reports; a command that converses flushes it after each answer
 * @param err errors and progress
 * @param interactive whether a person is watching: standard output is a terminal
 */
record Terminal(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Path workingDirectory,
    Map<String, String> environment,
    Clock clock,
    boolean interactive,
    ProgressLine progress) {

  static final String FRONT_END = "RETRY_CENSUS_FRONT_END";

  /** One that shows no progress. */
  Terminal(
      InputStream in,
      PrintWriter out,
      PrintWriter err,
      Path workingDirectory,
      Map<String, String> environment,
      Clock clock,
      boolean interactive) {
    this(in, out, err, workingDirectory, environment, clock, interactive, ProgressLine.hidden());
  }

  /** A build tool that passes its arguments on says so in the environment. */
  FrontEnd frontEnd() {
    return Labelled.find(FrontEnd.class, environment.getOrDefault(FRONT_END, ""))
        .orElse(FrontEnd.COMMAND_LINE);
  }

  boolean colours() {
    return interactive
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !environment.getOrDefault("TERM", "dumb").equals("dumb");
  }

  /** Resolves a path as the user typed it. */
  Path resolve(Path path) {
    return workingDirectory.resolve(path).normalize();
  }
}
