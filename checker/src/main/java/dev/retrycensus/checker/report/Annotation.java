package dev.retrycensus.checker.report;

import dev.retrycensus.checker.gate.Finding;
import org.jspecify.annotations.Nullable;

/**
 * A finding as a CI system wants it.
 *
 * @param site where the entry's site is, if the finding itself is in the registry
 * @param fingerprint distinct within a report, and the same after lines have moved
 */
record Annotation(Finding finding, Place place, @Nullable Place site, String fingerprint) {

  /**
   * Lines and columns count from 1, and the end is the last character.
   *
   * @param path from the top of the repository
   */
  record Place(String path, int line, int column, int endLine, int endColumn) {}

  String rule() {
    return finding.type().label();
  }

  /** One sentence that makes sense away from the log. */
  String headline() {
    return RuleText.of(finding.type()).title() + ": " + finding.message();
  }

  /** The headline, then what to do next. */
  String details() {
    StringBuilder text = new StringBuilder(headline());
    if (site != null) {
      text.append("\nSite: ").append(site.path()).append(':').append(site.line());
    }
    finding.advice().forEach(line -> text.append('\n').append(line));
    return text.toString();
  }
}
