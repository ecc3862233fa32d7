package dev.retrycensus.checker.discovery;

import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;

/** Internal: leads from a site back to what the analysis knows it by. */
public final class Constructs {
  private Constructs() {}

  public static Construct of(Site site) {
    return new Construct(
        site.path(),
        site.symbol(),
        site.line(),
        site.column(),
        Form.ofLabel(site.form()).orElseThrow(),
        site.likelyRetry());
  }
}
