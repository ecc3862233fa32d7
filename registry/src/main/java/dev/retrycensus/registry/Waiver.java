package dev.retrycensus.registry;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reviewer's word that one site may exceed one limit.
 *
 * @param limit one of {@link RetryLimits#NAMES}
 * @param figure how far it may go: a number, {@code no-limit-seen} or {@code unknown}; absent for
 *     jitter and for a caution
 */
public record Waiver(String limit, @Nullable String figure, String reason) {
  public static final String UNKNOWN = "unknown";
  public static final String NO_LIMIT_SEEN = "no-limit-seen";

  static List<Waiver> readAll(@Nullable Json json, List<Problem> problems) {
    if (json == null) {
      return List.of();
    }
    Fields all = new Fields(json, "\"waivers\"", RetryLimits.NAMES, problems);
    List<Waiver> waivers = new ArrayList<>();
    for (String limit : RetryLimits.NAMES) {
      Json one = all.get(limit);
      if (one != null) {
        Fields fields = new Fields(one, "a waiver", List.of("figure", "reason"), problems);
        fields.require("reason", "a waiver");
        String reason = fields.text("reason");
        if (reason != null) {
          waivers.add(new Waiver(limit, figure(fields), reason));
        }
      }
    }
    return waivers;
  }

  private static @Nullable String figure(Fields fields) {
    String figure =
        fields.get("figure") instanceof Json.Literal number
            ? number.spelling()
            : fields.text("figure");
    if (figure != null && !figure.matches("\\d+(\\.\\d+)?|" + UNKNOWN + "|" + NO_LIMIT_SEEN)) {
      fields.reject("figure", "\"figure\" must be a number, \"no-limit-seen\" or \"unknown\"");
      return null;
    }
    return figure;
  }
}
