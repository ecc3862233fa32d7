package dev.retrycensus.checker.report;

import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.registry.Labelled;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;

/** The formats of a check's report. One verdict can be written in any number of them. */
public enum Format implements Labelled {
  TEXT,
  JSON,
  /** SARIF 2.1.0, as GitHub code scanning takes it. */
  SARIF,
  /** GitHub Actions workflow commands, then the text report. */
  GITHUB,
  /** GitLab Code Quality. */
  GITLAB,
  /** JUnit XML. */
  JUNIT;

  /**
   * Leaves {@code out} open.
   *
   * @param root the tree that was checked. Text and JSON give paths from there; the other formats
   *     give them from the top of the git work tree around it.
   */
  public void write(Verdict verdict, Path root, Writer out) throws IOException {
    switch (this) {
      case TEXT -> TextReport.write(verdict, out);
      case JSON -> JsonReport.write(verdict, out);
      case SARIF -> SarifReport.write(verdict, root, out);
      case GITHUB -> GitHubReport.write(Annotations.of(verdict, root), verdict, out);
      case GITLAB -> GitLabReport.write(Annotations.of(verdict, root), out);
      case JUNIT -> JUnitReport.write(Annotations.of(verdict, root), verdict.summary(), out);
    }
    out.flush();
  }

  @Override
  public String toString() {
    return label();
  }
}
