package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether an entry that is complete in itself is the right one for its site. */
public final class EntryRules {
  private static final Pattern LOOP = Pattern.compile("(?:for|while|do)\\b");
  private static final String HEADER = "((?i:\"retry-after\")|[\\w.]*[A-Z][A-Z_]+)";
  private static final Pattern PRESENCE_TEST =
      Pattern.compile(
          String.join(
              "|",
              "\\b(?:contains|has)\\w*\\(" + HEADER + "\\)",
              "\\(" + HEADER + "\\)(?:[!=]=null|\\.is(?:Present|Empty)\\(\\))",
              "\\bnull[!=]=[\\w.()]*\\(" + HEADER + "\\)"));

  private EntryRules() {}

  /** Why the entry does not fit, if it does not. */
  public static Optional<String> problem(Entry entry, Site site) {
    if (!entry.kind().fits(site.family())) {
      return Optional.of(
          "kind "
              + entry.kind().label()
              + " does not fit a "
              + site.family().label()
              + " site; use "
              + Kind.forRetryIn(site.family()).label()
              + ", not-a-retry or accepted-risk");
    }
    if (entry.kind() != Kind.RETRY_AFTER) {
      return Optional.empty();
    }
    if (needsBounds(site) && entry.bounds().isEmpty()) {
      return Optional.of(
          "a read of Retry-After needs \"lifetime\", \"bounds\" and \"accepts\";"
              + " if the value never becomes a wait, use kind not-a-retry");
    }
    return isWrite(site) && entry.witnesses().isEmpty()
        ? Optional.of("a write of Retry-After needs \"witnesses\"")
        : Optional.empty();
  }

  /** False for a write of Retry-After and for a mere test of its presence. */
  public static boolean needsBounds(Site site) {
    return site.family() != Family.RETRY_AFTER
        || (!isWrite(site) && !onlyTestsPresence(site.expression()));
  }

  /** An entry does not record its site's family, but its code shows a loop. */
  public static boolean startsALoop(String code) {
    return LOOP.matcher(code).lookingAt();
  }

  private static boolean isWrite(Site site) {
    return site.form().equals("write");
  }

  private static boolean onlyTestsPresence(String expression) {
    Matcher test = PRESENCE_TEST.matcher(String.join("", Code.tokens(expression)));
    if (!test.find()) {
      return false;
    }
    String header =
        test.group(1) != null ? test.group(1) : test.group(test.group(2) != null ? 2 : 3);
    String rest = test.replaceAll("");
    return !rest.contains(header) && !rest.matches("(?is).*retry[-_]after.*");
  }
}
