package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Family;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The spellings of a site. Where several growth forms fit one construct, the first one names it.
 */
public enum Form {
  POW(Family.GROWTH),
  EXP(Family.GROWTH),
  SHIFT(Family.GROWTH),
  XOR(Family.GROWTH),
  COMPOUND(Family.GROWTH),
  SELF_MULTIPLY(Family.GROWTH),
  POLYNOMIAL(Family.GROWTH),
  LINEAR(Family.GROWTH),
  TABLE(Family.GROWTH),
  COUNTDOWN(Family.GROWTH),
  STEP(Family.GROWTH),
  ADDITIVE(Family.GROWTH),
  UNPARSED(Family.GROWTH),
  LIBRARY(Family.POLICY),
  OWN(Family.POLICY),
  CONFIG(Family.POLICY),
  FIXED(Family.POLICY),
  CALL(Family.POLICY),
  CLIENT(Family.POLICY),
  UNREAD(Family.POLICY),
  READ(Family.RETRY_AFTER),
  WRITE(Family.RETRY_AFTER),
  EXCEPTION(Family.RETRY_LOOP),
  RESULT(Family.RETRY_LOOP),
  RECURSION(Family.RETRY_LOOP),
  REQUEUE(Family.RETRY_LOOP);

  private final Family family;

  Form(Family family) {
    this.family = family;
  }

  public Family family() {
    return family;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether the delay grows from its own last value, and not from a count. */
  public boolean feedsBack() {
    return this == COMPOUND || this == SELF_MULTIPLY || this == ADDITIVE;
  }

  /** Whether a formula of the catalogue gives the site's figures. */
  public boolean isCatalogued() {
    return this == LIBRARY || this == CONFIG || this == FIXED || this == CLIENT;
  }

  /** Whether the site is a retry that no loop makes. */
  public boolean reenters() {
    return this == RECURSION || this == REQUEUE;
  }

  public static Optional<Form> ofLabel(String label) {
    return Stream.of(values()).filter(form -> form.label().equals(label)).findFirst();
  }
}
