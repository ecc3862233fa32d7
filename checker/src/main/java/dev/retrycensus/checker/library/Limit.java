package dev.retrycensus.checker.library;

import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.registry.Carrier;
import java.util.Optional;

/**
 * A bound that the library really applies to a policy.
 *
 * @param reason one line, such as {@code maxAttempts is 5}
 * @param when the condition under which it holds, if there is one
 * @param origin what to cite; for a library's default, the site's own call or key
 */
public record Limit(Carrier carrier, String reason, Optional<String> when, Origin origin) {

  /** Where a value is written. */
  public sealed interface Origin {}

  /**
   * In Java code.
   *
   * @param call an index into {@link PolicyUse#calls}
   * @param argument an index into its arguments; {@link #NO_ARGUMENT} where the call itself tells
   */
  public record InCall(int call, int argument) implements Origin {
    public static final int NO_ARGUMENT = -1;
  }

  /**
   * In a config file.
   *
   * @param entry its value has the placeholders resolved, so a witness takes the line's own text
   */
  public record InSetting(Configuration.Entry entry) implements Origin {}
}
