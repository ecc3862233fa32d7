package dev.retrycensus.checker.report;

import dev.retrycensus.checker.gate.Finding;

/** What a type of finding means, for a reader who meets it away from the log. */
record RuleText(String title, String meaning, String help) {

  static RuleText of(Finding.Type type) {
    return switch (type) {
      case UNCLASSIFIED ->
          new RuleText(
              "Unclassified site",
              "This code may make a wait grow, set up a backoff, handle Retry-After or retry in a"
                  + " loop, and the registry does not say what it is or what limits it.",
              "Run `retry-census explain` with the site's path:line to see the evidence, then"
                  + " record the bound, or why it is no retry, with `retry-census classify`.");
      case STALE ->
          new RuleText(
              "Stale entry",
              "The registry has an entry for a site that has changed, moved or gone.",
              "Run `retry-census sync`. It follows moved code and drops what needs no review; a"
                  + " changed site has to be classified again.");
      case UNRESOLVED_WITNESS ->
          new RuleText(
              "Unresolved witness",
              "Code, a test or a setting that an entry cites as evidence is no longer there as"
                  + " cited, so the bound that it showed may be gone.",
              "Restore what the witness cites. If the entry is still true, cite what is there now"
                  + " with `retry-census classify`.");
      case INVALID_ENTRY ->
          new RuleText(
              "Invalid entry",
              "An entry lacks what its kind needs, or its kind does not fit its site.",
              "Complete the entry as the message says, or write it anew with `retry-census"
                  + " classify`.");
      case BEHAVIOUR_CHANGED ->
          new RuleText(
              "Behaviour changed",
              "Code or a setting that decides how often or how long a retry waits has changed since"
                  + " the retry was reviewed.",
              "Undo the change if it was not meant. Otherwise look at the site with `retry-census"
                  + " explain`, and record the new behaviour with `retry-census classify --keep`.");
      case OVER_LIMIT ->
          new RuleText(
              "Over a limit",
              "A retry waits longer or tries more often than the registry's limits allow, lacks jitter, or has a caution that they rule out.",
              "Bring the retry within the limit, or give a reason with `retry-census classify --waive`.");
      case EXPIRED ->
          new RuleText(
              "Expired risk",
              "A site with no bound was accepted as a risk until a date that has passed.",
              "Give the site a bound and classify it, or review the risk and set a later date.");
      case ACCEPTED_RISK ->
          new RuleText(
              "Accepted risk",
              "A site with no bound is accepted as a risk, and a strict check accepts none.",
              "Give the site a bound and classify it, or check without `--strict`.");
    };
  }
}
