package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.gate.EntryRules;
import dev.retrycensus.checker.gate.ReplayBasis;
import dev.retrycensus.checker.gate.Retries;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.java.cite.MentioningTests;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Registry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts a site's facts beside its code, its tests and what the registry says. */
public final class Explainer {
  private static final int LINES_AROUND = 5;
  private static final int MAX_LINES = 30;
  private static final int MAX_FACTS_PER_TOPIC = 6;
  private static final int MAX_TESTS = 5;

  private final Survey survey;
  private final Registry registry;

  /** {@code registry} is {@link Registry#empty()} if there is none yet. */
  public Explainer(Survey survey, Registry registry) {
    this.survey = survey;
    this.registry = registry;
  }

  public Explanation explain(Site site) {
    return explain(site, Map.of());
  }

  /**
   * {@code assumptions} give settings a value, by name.
   *
   * @throws NoVerdictException if one is malformed, or the site has no use for it
   */
  public Explanation explain(Site site, Map<String, String> assumptions) {
    RetryFacts code = survey.facts(site, assumptions);
    List<Citation> tests =
        MentioningTests.of(
            Constructs.of(site), survey.workspace(), survey.witnesses()::cite, MAX_TESTS);
    Retries retries = survey.retries();
    Site reviewed = retries.reviewedAs(site, registry);
    Explanation retry = reviewed.equals(site) ? null : explain(reviewed);
    List<Site> parts = retries.partsOf(site);
    List<RetryFacts> all =
        Stream.concat(Stream.of(code), parts.stream().map(part -> survey.facts(part, Map.of())))
            .toList();
    return new Explanation(
        site,
        context(site),
        code,
        firstOfEachTopic(code.facts()),
        survey.candidates(reviewed),
        lifetime(all),
        tests,
        EntryRules.needsBounds(site, survey.workspace()),
        ReplayBasis.shown(site, survey),
        Breach.of(site, null, registry.limits(), survey),
        new Explanation.Involved(
            retries.roleOf(site), retries.partOf(site), parts, retries.usesOf(site)),
        retry);
  }

  /**
   * A delay may outlive the loop that waits for it. {@code all} are the facts of a site, then those
   * of its parts.
   */
  private static Suggestion lifetime(List<RetryFacts> all) {
    Suggestion own = all.get(0).lifetime();
    return all.stream()
        .map(RetryFacts::lifetime)
        .filter(
            one ->
                own.lifetime() != Lifetime.PERSISTED
                    && (one.lifetime() == Lifetime.PROCESS_LOCAL
                        || one.lifetime() == Lifetime.PERSISTED))
        .max(Comparator.comparing(one -> one.lifetime() == Lifetime.PERSISTED))
        .orElse(own);
  }

  private static List<Fact> firstOfEachTopic(List<Fact> facts) {
    List<Fact> kept = new ArrayList<>();
    for (Topic topic : Topic.values()) {
      List<Fact> own = facts.stream().filter(fact -> fact.topic() == topic).toList();
      boolean all =
          topic == Topic.EXIT || topic == Topic.RETRIED || own.size() <= MAX_FACTS_PER_TOPIC + 1;
      kept.addAll(all ? own : own.subList(0, MAX_FACTS_PER_TOPIC));
      if (!all) {
        Fact next = own.get(MAX_FACTS_PER_TOPIC);
        String text = "and " + (own.size() - MAX_FACTS_PER_TOPIC) + " more, from here on";
        kept.add(new Fact(topic, text, next.path(), next.line(), ""));
      }
    }
    return kept;
  }

  private List<Explanation.Line> context(Site site) {
    SourceText text = survey.workspace().tree().find(site.path()).orElseThrow().read();
    int first =
        Math.max(1, Math.max(site.extent().line(), site.line() - MAX_LINES / 2) - LINES_AROUND);
    int end = site.extent().endLine() + (site.family() == Family.RETRY_LOOP ? 0 : LINES_AROUND);
    int last = Math.min(text.lineCount(), Math.min(end, first + MAX_LINES));
    return IntStream.rangeClosed(first, last)
        .mapToObj(number -> new Explanation.Line(number, text.line(number)))
        .toList();
  }
}
