package dev.retrycensus.checker.gate;

import java.util.List;

/**
 * The outcome of a check.
 *
 * @param findings changes of behaviour and unclassified sites that look like retries, then faults
 *     in the registry, then the other unclassified sites; each group by path and line
 */
public record Verdict(
    List<Finding> findings, List<Note> notes, Summary summary, boolean warnsOnly) {
  public Verdict {
    findings = List.copyOf(findings);
    notes = List.copyOf(notes);
  }

  /** The same findings, which reports show as warnings. {@link #passed} stays as it is. */
  public Verdict asWarnings() {
    return new Verdict(findings, notes, summary, true);
  }

  public boolean passed() {
    return findings.isEmpty();
  }
}
