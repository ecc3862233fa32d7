package dev.retrycensus.conformance.internal;

import java.util.Locale;

/** How protocols and reports spell a constant. */
public final class Labels {
  private Labels() {}

  /** DEADLINE_EXHAUSTED is "deadline-exhausted". */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
