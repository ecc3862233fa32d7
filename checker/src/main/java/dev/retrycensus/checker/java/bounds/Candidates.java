package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns leads into candidates: the nearest first, and each only once. */
final class Candidates {
  private static final int MAX_PER_CARRIER = 3;
  private static final Comparator<Lead> BEST_FIRST =
      Comparator.comparing((Lead lead) -> lead.route().byNameAlone())
          .thenComparing(lead -> lead.route().caller() != null)
          .thenComparing(Lead::carrier)
          .thenComparing(lead -> lead.route().hops())
          .thenComparing(lead -> lead.when().size())
          .thenComparing(Candidates::isBulky);

  private final List<CandidateBound> candidates = new ArrayList<>();
  private final List<Fact> facts;

  Candidates(Construct site, Evidence found) {
    facts = new ArrayList<>(found.facts());
    List<Lead> kept = new ArrayList<>();
    for (Lead lead : found.leads().stream().sorted(BEST_FIRST).toList()) {
      if (kept.stream().noneMatch(better -> covers(better, lead)) && !lead.citations().isEmpty()) {
        kept.add(lead);
      }
    }
    Map<Carrier, Integer> counts = new EnumMap<>(Carrier.class);
    for (Lead lead : kept) {
      if (counts.merge(lead.carrier(), 1, Integer::sum) <= MAX_PER_CARRIER) {
        candidates.add(candidate(lead));
      }
    }
    counts.forEach(
        (carrier, count) -> {
          if (count > MAX_PER_CARRIER) {
            String text =
                "only "
                    + MAX_PER_CARRIER
                    + " of "
                    + count
                    + " candidates for "
                    + carrier.label()
                    + " are listed";
            facts.add(new Fact(Topic.CAUTION, text, site.path(), site.line(), ""));
          }
        });
  }

  List<CandidateBound> all() {
    return candidates;
  }

  /** Those of the search, and where the candidates' limits come from. */
  List<Fact> facts() {
    return facts;
  }

  /** A bound that holds for every caller leaves nothing to say about one of them. */
  private static boolean covers(Lead better, Lead lead) {
    if (better.carrier() != lead.carrier()) {
      return false;
    }
    boolean general = better.route().caller() == null;
    boolean sameWay =
        general
            || lead.route().byNameAlone()
            || Objects.equals(better.route().caller(), lead.route().caller());
    return (sameWay
            && better.reason().equals(lead.reason())
            && (lead.route().byNameAlone() || better.route().hops() <= lead.route().hops()))
        || lead.citations().stream()
            .limit(1)
            .anyMatch(
                first -> first.witness().equals(better.citations().get(0).witness()) && sameWay)
        || (general && better.when().isEmpty() && lead.route().caller() != null);
  }

  /** A lone flag can only be cited with its whole loop, which any edit in the loop would break. */
  private static boolean isBulky(Lead lead) {
    return lead.citations().stream()
        .anyMatch(
            citation ->
                String.valueOf(citation.witness().code()).length() > Citations.LONGEST_WHOLE);
  }

  private CandidateBound candidate(Lead lead) {
    LimitSources sources = new LimitSources(lead.limits());
    facts.addAll(sources.evidence().facts());
    List<String> when = new ArrayList<>();
    if (lead.route().caller() != null) {
      when.add("it is reached from " + lead.route().caller());
    }
    when.addAll(lead.when());
    when.addAll(sources.when());
    return new CandidateBound(
        lead.carrier(),
        lead.reason(),
        when.isEmpty() ? null : String.join(" and ", new LinkedHashSet<>(when)),
        Stream.concat(lead.citations().stream(), sources.citations().stream()).distinct().toList(),
        lead.limits().stream().map(Code::text).toList(),
        sources.constants(),
        lead.route().byNameAlone());
  }
}
