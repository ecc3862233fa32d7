package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.AssumedValues;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.RetryLimits;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A reviewer's two answers to a limit: a value that the tree lacks, and a waiver. */
record LimitAnswers(Survey survey, Site site, RetryLimits limits) {
  Entry assuming(Entry entry, Map<String, String> given) {
    if (given.isEmpty()) {
      return entry;
    }
    Map<String, String> values =
        new TreeMap<>(AssumedValues.of(entry.assumes(), site, survey).used());
    given.forEach((name, value) -> values.put(name.strip(), value.strip()));
    values.values().removeIf(String::isEmpty);
    // It says why, if a value is malformed or a name has no use.
    survey.facts(site, values);
    Map<String, String> used = AssumedValues.of(values, site, survey).used();
    for (String name : given.keySet().stream().map(String::strip).toList()) {
      if (values.containsKey(name) && !used.containsKey(name)) {
        throw EntryMaker.refusal(
            site,
            "--assume "
                + name
                + ": no figure is unknown for want of it, and an entry cannot override the tree");
      }
    }
    return entry.toBuilder().assumes(used).build();
  }

  Entry waived(Entry entry, Map<String, String> reasons) {
    List<Breach> breaches = reasons.isEmpty() ? List.of() : Breach.of(site, entry, limits, survey);
    Entry waived = entry;
    for (Map.Entry<String, String> given : reasons.entrySet()) {
      String limit = given.getKey();
      Breach breach =
          breaches.stream()
              .filter(one -> one.limit().equals(limit))
              .findFirst()
              .orElseThrow(() -> notOver(limit, breaches));
      if (given.getValue().isBlank()) {
        throw EntryMaker.refusal(site, "--waive " + limit + " needs a reason after the =");
      }
      waived = waived.with(breach.waived(given.getValue()));
    }
    return waived;
  }

  private NoVerdictException notOver(String limit, List<Breach> breaches) {
    return EntryMaker.refusal(
        site,
        "--waive "
            + limit
            + ": no limit of that name is exceeded; those that are, or may be: "
            + (breaches.isEmpty()
                ? "none"
                : breaches.stream().map(Breach::limit).collect(Collectors.joining(", "))));
  }
}
