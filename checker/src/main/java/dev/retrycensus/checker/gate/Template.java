package dev.retrycensus.checker.gate;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * An entry to paste for an unclassified site. Its blanks are left for the reviewer, and it fails
 * the check until they are filled.
 */
final class Template {
  private Template() {}

  static List<String> advice(Site site, String registry, Workspace workspace) {
    boolean retry = site.likelyRetry() || site.family() != Family.GROWTH;
    boolean bounded = retry && EntryRules.needsBounds(site, workspace);
    Kind kind = retry ? Kind.forRetryIn(site.family()) : Kind.NOT_A_RETRY;
    String place = " under \"sites\" in " + registry + ":";
    List<String> lines = new ArrayList<>();
    lines.add("Or complete this entry by hand," + place);
    lines.add("  " + quote(site.id().toString()) + ": {");
    lines.add("    \"kind\": " + quote(kind.label()) + ",");
    lines.add("    \"expression\": " + quote(site.expression()) + ",");
    if (bounded) {
      addBounds(site, lines);
    } else {
      if (!retry) {
        lines.add("    \"reason\": \"\",");
      }
      lines.add("    " + witnesses(site, "<code that shows what it is for>"));
    }
    lines.add("  }");
    return lines;
  }

  private static void addBounds(Site site, List<String> lines) {
    lines.add("    \"lifetime\": \"<in-cycle, process-local, persisted or caller-defined>\",");
    if (site.family() == Family.RETRY_AFTER) {
      lines.add("    \"accepts\": [\"<seconds, date or both>\"],");
    }
    if (site.family() == Family.RETRY_LOOP) {
      lines.add("    \"replay\": {");
      lines.add(
          "      \"basis\": \"<read-only, idempotent, idempotency-key, not-dispatched, readback or"
              + " caller>\",");
      lines.add("      " + witnesses(site, "<code that makes a repeat harmless>"));
      lines.add("    },");
    }
    lines.add("    \"bounds\": [{");
    lines.add("      \"carrier\": \"<max-delay, max-attempts, max-window or terminal-state>\",");
    lines.add("      " + witnesses(site, "<code that sets the limit>"));
    lines.add("    }]");
  }

  private static String witnesses(Site site, String blank) {
    String ref = Ref.to(site.id()).toString();
    return "\"witnesses\": [{\"ref\": " + quote(ref) + ", \"code\": " + quote(blank) + "}]";
  }

  private static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
