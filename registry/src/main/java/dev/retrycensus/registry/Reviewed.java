package dev.retrycensus.registry;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a site did when its entry was written. The tool writes it, and the gate holds the code to
 * it.
 *
 * @param analysis the version of the analysis that made the digests
 * @param figures those that were known, by name: a number, {@code no-limit-seen}, or true or false
 * @param cautions their kinds
 * @param advice for each probe that was followed, the wait in milliseconds or the outcome
 * @param retried the types and the tests that decide which failures lead to another attempt
 * @param holding the carriers of the entry's bounds that the code showed with no condition
 * @param uses the methods that took a policy, or were called on it
 * @param covers for a part of retries, the ids of those that this entry stands for
 * @param site a digest of the site's own code in normal form
 * @param form a digest of the whole slice in normal form
 * @param runs a digest of the runs; absent unless they were complete
 * @param slice a digest of each member and config file of the slice, by ref
 */
public record Reviewed(
    int analysis,
    Map<String, String> figures,
    List<String> cautions,
    Map<String, String> advice,
    List<String> retried,
    List<String> holding,
    List<String> uses,
    List<String> covers,
    @Nullable String site,
    @Nullable String form,
    @Nullable String runs,
    Map<String, String> slice) {
  private static final List<String> KEYS =
      List.of(
          "analysis",
          "figures",
          "cautions",
          "advice",
          "retried",
          "holding",
          "uses",
          "covers",
          "site",
          "form",
          "runs",
          "slice");

  public Reviewed withAnalysis(int other) {
    return new Reviewed(
        other, figures, cautions, advice, retried, holding, uses, covers, site, form, runs, slice);
  }

  public Reviewed covering(List<String> retries) {
    return new Reviewed(
        analysis, figures, cautions, advice, retried, holding, uses, retries, site, form, runs,
        slice);
  }

  static @Nullable Reviewed read(@Nullable Json json, List<Problem> problems) {
    if (json == null) {
      return null;
    }
    Fields fields = new Fields(json, "\"reviewed\"", KEYS, problems);
    if (!(fields.get("analysis") instanceof Json.Literal version)
        || !version.spelling().matches("[1-9][0-9]{0,8}")) {
      fields.reject(
          "analysis",
          "\"reviewed\" needs the number \"analysis\"; `retry-census classify --keep` writes it anew");
      return null;
    }
    if (!fields.has("site")) {
      fields.require("form", "\"reviewed\"");
    }
    return new Reviewed(
        Integer.parseInt(version.spelling()),
        fields.scalars("figures"),
        texts(fields, "cautions"),
        fields.scalars("advice"),
        texts(fields, "retried"),
        texts(fields, "holding"),
        texts(fields, "uses"),
        texts(fields, "covers"),
        fields.text("site"),
        fields.text("form"),
        fields.text("runs"),
        fields.scalars("slice"));
  }

  private static List<String> texts(Fields fields, String key) {
    return fields.list(key, item -> fields.asText(item, key));
  }
}
