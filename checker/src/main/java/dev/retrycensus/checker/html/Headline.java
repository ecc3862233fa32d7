package dev.retrycensus.checker.html;

import dev.retrycensus.checker.gate.CountedSite;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.checker.report.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The answer to whether each retry is bounded. It is "yes" only if nothing is left to say. */
final class Headline {
  private Headline() {}

  static String of(Overview sites) {
    String concerns = listed(concerns(sites));
    Optional<String> shortfall = shortfall(sites);
    if (shortfall.isPresent()) {
      return concerns.isEmpty() ? shortfall.get() : shortfall.get() + " " + concerns + ".";
    }
    return concerns.isEmpty()
        ? "Yes: every retry that was found has a bound, with a witness."
        : "Every retry that was found has a bound, but " + concerns + ".";
  }

  /** Why it cannot be said that every backoff has a bound. */
  private static Optional<String> shortfall(Overview sites) {
    List<String> open = new ArrayList<>();
    add(open, sites.failing(), "entry fails", "entries fail");
    add(open, sites.withoutSite(), "entry has no site", "entries have no site");
    String lead = open.isEmpty() ? "Not known yet: " : "Needs attention: ";
    String ofAll = "of " + Text.count(sites.total(), "site");
    add(open, sites.toReview(), ofAll + " is still to review", ofAll + " are still to review");
    if (!open.isEmpty()) {
      return Optional.of(lead + listed(open) + ".");
    }
    if (sites.total() == 0) {
      return Optional.of("No site was found.");
    }
    int risks = sites.count(CountedSite.Review.ACCEPTED_RISK);
    if (risks > 0) {
      return Optional.of(
          "Every site is reviewed, with " + Text.count(risks, "accepted risk") + ".");
    }
    if (sites.count(Standing.CONDITIONAL) + sites.count(Standing.CALLERS) > 0) {
      return Optional.of("Every site is reviewed. Some bounds rest on a setting or on callers.");
    }
    return sites.count(Standing.BOUNDED) == 0
        ? Optional.of("Every site is reviewed, and none is a retry.")
        : Optional.empty();
  }

  private static List<String> concerns(Overview sites) {
    List<String> all = new ArrayList<>();
    add(all, sites.count(Flag.OVER_LIMIT::isOn), "site is over a limit", "sites are over a limit");
    add(
        all,
        sites.count(Flag.BACKLOG_OVER::isOn),
        "site in the backlog is over a limit",
        "sites in the backlog are over a limit");
    add(
        all,
        sites.count(Flag.UNCLASSIFIED_OVER::isOn),
        "site with no entry is over a limit",
        "sites with no entry are over a limit");
    add(
        all,
        sites.count(Flag.WAIVED::isOn),
        "site has a limit waived",
        "sites have a limit waived");
    add(all, sites.count(Flag.CAUTION::isOn), "site has a caution", "sites have a caution");
    add(
        all,
        sites.count(Flag.LIMIT_UNKNOWN::isOn),
        "site is not known to be within the limits",
        "sites are not known to be within the limits");
    return all;
  }

  private static void add(List<String> clauses, int count, String ofOne, String ofSeveral) {
    if (count > 0) {
      clauses.add(count + " " + (count == 1 ? ofOne : ofSeveral));
    }
  }

  private static String listed(List<String> clauses) {
    int last = clauses.size() - 1;
    return last < 1
        ? String.join("", clauses)
        : String.join(", ", clauses.subList(0, last)) + " and " + clauses.get(last);
  }
}
