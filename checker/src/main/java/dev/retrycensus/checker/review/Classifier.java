package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explainer;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.SiteSelector;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Fit;
import dev.retrycensus.checker.gate.Gate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.witness.FreshKey;
import dev.retrycensus.checker.witness.Resolution;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Internal: turns a reviewer's answers into entries that pass the check, and saves them. It refuses
 * with a {@link NoVerdictException}, and has then written nothing.
 */
public final class Classifier {
  /** Stands for the site's own code, wherever a witness may stand. */
  public static final Witness OWN_CODE = Witness.test("site");

  private final Survey survey;
  private final RegistryFile file;
  private final Gate.Rules rules;
  private final SiteSelector selector;
  private final Map<Site, Explanation> evidence = new HashMap<>();
  private Registry registry;
  private @Nullable Explainer explainer;
  private @Nullable Lineage lineage;

  public Classifier(Survey survey, RegistryFile file, Registry registry, Gate.Rules rules) {
    this.survey = survey;
    this.file = file;
    this.registry = registry;
    this.rules = rules;
    this.selector = new SiteSelector(survey.sites(), survey.workspace());
  }

  public SiteSelector sites() {
    return selector;
  }

  /** The one site that the argument names. */
  public Site select(String argument) {
    try {
      return selector.select(argument);
    } catch (NoVerdictException refusal) {
      if (survey.scope().families().contains(Family.RETRY_LOOP)
          || !selector.matching(argument).isEmpty()) {
        throw refusal;
      }
      String extend = survey.commands().onTree("init", "--extend", "--family", "retry-loop");
      throw new NoVerdictException(
          refusal.getMessage() + "; a loop is a site only after `" + extend + "`", refusal);
    }
  }

  public List<Agenda.Task> agenda() {
    return Agenda.of(survey, registry, rules, lineage());
  }

  public Explanation explain(Site site) {
    return evidence.computeIfAbsent(site, explainer()::explain);
  }

  /** The bound that {@link #explain} gives this number. */
  public Bound candidate(Site site, int number) {
    int offered = explain(site).candidates().size();
    return explain(site)
        .candidate(number)
        .orElseThrow(() -> refusal(site, "no candidate " + number + "; explain offers " + offered))
        .toBound();
  }

  /** The site's entry, as of the last read or save. */
  public Optional<Entry> entryOf(Site site) {
    return registry.find(site.id()).flatMap(StoredEntry::entry);
  }

  /** The site's own review, or else the one that it had before it changed, as it was written. */
  public Optional<Entry> earlier(Site site) {
    return reviewOf(site).flatMap(StoredEntry::entry);
  }

  /** The {@link #earlier} review, fitted to the site as it is now. */
  public Optional<Entry> draft(Site site) {
    return reviewOf(site).map(old -> fitted(old, site).kept());
  }

  private Optional<StoredEntry> reviewOf(Site site) {
    return registry
        .find(site.id())
        .or(() -> lineage().originOf(site).map(Fate::entry))
        .filter(Classifier::isReview);
  }

  private Draft fitted(StoredEntry entry, Site site) {
    return new Draft(survey, entry, site, () -> explain(site));
  }

  /** The entry that {@code name} means, by a part of its id or by its site, fitted to this site. */
  public Entry like(String name, Site site) {
    List<StoredEntry> found =
        selector.matching(name).stream().flatMap(s -> registry.find(s.id()).stream()).toList();
    if (found.isEmpty()) {
      found = Entries.named(name, registry.entries());
    }
    List<StoredEntry> reviews = found.stream().filter(Classifier::isReview).toList();
    if (reviews.isEmpty() && !found.isEmpty()) {
      throw new NoVerdictException("--like " + name + ": that site has had no review");
    }
    StoredEntry model = Entries.only("--like " + name, reviews);
    return fitted(model, site).lent();
  }

  /** The witness in full, if it resolves. */
  public Witness cite(Witness given, Site site) {
    Witness witness =
        given.equals(OWN_CODE)
            ? ownCode(site)
            : new Shorthand(survey.workspace(), site).expand(given);
    if (survey.witnesses().resolve(witness) instanceof Resolution.Unresolved failure) {
      throw new NoVerdictException(witness.describe() + ": " + failure.message());
    }
    return witness;
  }

  /** The answer with its witnesses in full and their constants pinned, if it would pass. */
  public Entry complete(Entry answer, Site site) {
    if (answer.kind() == Kind.BACKLOG) {
      throw refusal(site, "only `retry-census init` puts a site in the backlog");
    }
    Optional<String> objection =
        reviewOf(site).flatMap(old -> fitted(old, site).objectionTo(answer));
    if (objection.isPresent()) {
      throw refusal(site, objection.get());
    }
    Entry entry = answer.mapWitnesses(given -> pinned(given, site));
    boolean showsItself = answer.kind() == Kind.NOT_A_RETRY || answer.kind() == Kind.ACCEPTED_RISK;
    if (entry.allWitnesses().isEmpty() && (showsItself || !Fit.needsBounds(site))) {
      // No value of a constant makes a look-alike a retry, so its code stands without pins.
      List<Witness> own = List.of(cite(OWN_CODE, site));
      boolean bare = entry.kind() == Kind.NOT_A_RETRY;
      entry = entry.toBuilder().witnesses(bare ? own : pinned(own, site)).build();
    }
    entry = entry.toBuilder().expression(site.expression()).build();
    List<String> problems = problems(entry, site);
    if (!problems.isEmpty()) {
      throw refusal(site, String.join("; ", problems));
    }
    return entry;
  }

  /**
   * Writes the entries in one step, beside whatever others have written meanwhile.
   *
   * @param fromDrafts whether the reviewer started from what {@link #draft} gave
   */
  public void save(Map<Site, Entry> entries, boolean fromDrafts) {
    registry = file.update(current -> Filing.into(current, survey, entries, fromDrafts));
    evidence.clear();
    explainer = null;
    lineage = null;
  }

  /** What is left to do, as of the last read or save. */
  public List<String> remaining() {
    return Agenda.remaining(survey, registry, rules, lineage());
  }

  /** The day, if a risk can be accepted until then. */
  public LocalDate lastDay(LocalDate until) {
    if (until.isBefore(rules.today())) {
      throw new NoVerdictException(until + " is past");
    }
    return until;
  }

  private List<Witness> pinned(List<Witness> given, Site site) {
    Set<Witness> all = new LinkedHashSet<>();
    given.forEach(witness -> all.add(cite(witness, site)));
    List.copyOf(all).forEach(witness -> all.addAll(survey.pins().namedBy(witness)));
    return List.copyOf(all);
  }

  private Witness ownCode(Site site) {
    return explainer()
        .ownCode(site)
        .or(() -> explain(site).ownCode())
        .orElseThrow(() -> refusal(site, "its own code cannot be cited; name another witness"));
  }

  private List<String> problems(Entry entry, Site site) {
    if (!entry.kind().fits(site.family()) || entry.problems().isEmpty()) {
      LocalDate until = entry.until();
      boolean past = until != null && until.isBefore(rules.today());
      return Stream.of(
              Fit.problem(entry, site),
              FreshKey.problem(entry, site, survey.workspace()),
              survey.pins().loneIn(entry, site),
              past ? Optional.of("\"until\" is past: " + until) : Optional.<String>empty())
          .flatMap(Optional::stream)
          .toList();
    }
    return entry.problems();
  }

  private Explainer explainer() {
    if (explainer == null) {
      explainer = new Explainer(survey.workspace(), file.path(), registry, survey.sites());
    }
    return explainer;
  }

  private Lineage lineage() {
    if (lineage == null) {
      lineage = survey.lineage(survey.drift(registry));
    }
    return lineage;
  }

  static boolean isReview(StoredEntry stored) {
    return stored.id().isPresent() && stored.entry().isPresent() && !stored.is(Kind.BACKLOG);
  }

  /** The registry's rules speak of keys, and the reviewer has typed options. */
  private static NoVerdictException refusal(Site site, String problem) {
    SiteId id = site.id();
    String options =
        problem
            .replace("\"bounds\"", "--candidate or --bound")
            .replace("\"witnesses\"", "--witness")
            .replaceAll("\"(lifetime|accepts|replay|reason|ticket|until|note|when|code)\"", "--$1");
    return new NoVerdictException(id.path() + ":" + site.line() + ": " + options);
  }
}
