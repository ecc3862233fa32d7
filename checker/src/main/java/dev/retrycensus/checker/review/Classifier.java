package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explainer;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.SiteSelector;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.gate.AssumedValues;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.gate.Comparison;
import dev.retrycensus.checker.gate.Draft;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Gate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.RecordedFigures;
import dev.retrycensus.checker.gate.Recorder;
import dev.retrycensus.checker.gate.Remarks;
import dev.retrycensus.checker.gate.ReplayBasis;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Wording;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.Reviewed;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  private @Nullable Lineage lineage;

  public Classifier(Survey survey, RegistryFile file, Registry registry, Gate.Rules rules) {
    Recorder.requireCurrent(registry, survey.commands());
    this.survey = survey;
    this.file = file;
    this.registry = Respelling.of(registry, survey).registry();
    this.rules = rules;
    this.selector = new SiteSelector(survey);
  }

  public SiteSelector sites() {
    return selector;
  }

  /** The one site that the argument names or, for a part of one retry, that. */
  public Site select(String argument) {
    try {
      return reviewedAs(selector.select(argument));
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

  private Site reviewedAs(Site site) {
    return earlier(site).isPresent() ? site : survey.retries().reviewedAs(site, registry);
  }

  public List<Agenda.Task> agenda() {
    return Agenda.of(survey, registry, rules, lineage());
  }

  public Explanation explain(Site site) {
    return evidence.computeIfAbsent(site, new Explainer(survey, registry)::explain);
  }

  /** The bound that {@link #explain} gives this number. */
  public Bound candidate(Site site, int number) {
    int offered = explain(site).candidates().size();
    return explain(site)
        .candidate(number)
        .orElseThrow(
            () ->
                EntryMaker.refusal(site, "no candidate " + number + "; explain offers " + offered))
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

  /** Why the {@link #draft} cannot be kept as it is, if there is one and it cannot. */
  public Optional<String> obstacle(Site site) {
    return reviewOf(site).flatMap(old -> fitted(old, site).obstacle());
  }

  private Optional<StoredEntry> reviewOf(Site site) {
    return registry
        .find(site.id())
        .or(() -> lineage().originOf(site).map(Fate::entry))
        .filter(Classifier::isReview);
  }

  private Draft fitted(StoredEntry entry, Site site) {
    return new Draft(survey, entry, site);
  }

  /** The entry that {@code name} means, by a part of its id or by its site, fitted to this site. */
  public Entry like(String name, Site site) {
    List<StoredEntry> found =
        selector.matching(name).stream()
            .map(this::reviewedAs)
            .distinct()
            .flatMap(s -> registry.find(s.id()).stream())
            .toList();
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

  /** The site's entry, if the site still does what was reviewed. */
  public Entry unchanged(Site site) {
    Entry entry =
        entryOf(site)
            .filter(known -> known.kind() != Kind.BACKLOG)
            .orElseThrow(
                () ->
                    EntryMaker.refusal(
                        site, "a waiver or an assumed value needs a review; give a bound with it"));
    Comparison since = Comparison.of(entry, site, survey);
    if (!since.passes()) {
      throw EntryMaker.refusal(
          site,
          "it changed since its review: " + since.message() + "; if that is meant, add --keep");
    }
    return entry;
  }

  /** The entry with a waiver for each of these limits, at today's figure. */
  public Entry waive(Entry entry, Site site, Map<String, String> reasons) {
    return new LimitAnswers(survey, site, registry.limits()).waived(entry, reasons);
  }

  /** The entry with these values for what the tree lacks. An empty one takes a value away. */
  public Entry assume(Entry entry, Site site, Map<String, String> values) {
    return new LimitAnswers(survey, site, registry.limits()).assuming(entry, values);
  }

  /** What the site does with the values that the entry supplies. */
  public Behaviour behaviour(Site site, Entry entry) {
    return AssumedValues.of(entry.assumes(), site, survey).behaviour();
  }

  /** The witness in full, if it resolves. */
  public Witness cite(Witness given, Site site) {
    return entryMaker(site).cite(given);
  }

  /** The answer with its witnesses in full and their constants pinned, if it would pass. */
  public Entry complete(Entry answer, Site site) {
    Optional<Draft> draft = reviewOf(site).map(old -> fitted(old, site));
    Optional<String> objection = draft.flatMap(old -> old.objectionTo(answer));
    if (objection.isPresent()) {
      throw EntryMaker.refusal(site, objection.get());
    }
    Entry entry = entryMaker(site).of(answer);
    // Only an answer that started from an entry has an expression.
    Optional<String> broken =
        draft.filter(any -> answer.expression() != null).flatMap(old -> old.brokenBoundIn(answer));
    if (broken.isPresent()) {
      throw EntryMaker.refusal(site, broken.get() + "; restore it, or classify the site anew");
    }
    return new Recorder(survey).recorded(entry, site);
  }

  /**
   * Writes the entries in one step, beside whatever others have written meanwhile.
   *
   * @param fromDrafts whether the reviewer started from what {@link #draft} gave
   */
  public void save(Map<Site, Entry> entries, boolean fromDrafts) {
    registry =
        Respelling.of(
                file.update(current -> EntryPlacement.into(current, survey, entries, fromDrafts)),
                survey)
            .registry();
    evidence.clear();

    lineage = null;
  }

  /** What a reviewer should know of an entry, though it passes. */
  public List<String> remarks(Site site, Entry entry, @Nullable Entry earlier) {
    Behaviour behaviour = survey.behaviour(site);
    List<String> lines = new ArrayList<>();
    Reviewed before =
        (earlier == null || earlier.kind() == Kind.NOT_A_RETRY) ? null : earlier.reviewed();
    if (earlier != null && before != null) {
      List<String> differences = RecordedFigures.differences(before, behaviour);
      Comparison since = Comparison.of(earlier, site, survey);
      lines.addAll(differences);
      if (differences.isEmpty() && !since.passes()) {
        lines.add(
            "accepted on your word: at "
                + since.path()
                + ":"
                + since.line()
                + ", "
                + since.message());
      }
    }
    if (entry.kind() != Kind.NOT_A_RETRY) {
      behaviour
          .cautions()
          .forEach(
              caution -> lines.add("caution " + caution.kind().label() + ": " + caution.text()));
    }
    List<Breach> breaches = breaches(site, entry);
    entry.waivers().stream()
        .filter(
            waiver -> breaches.stream().noneMatch(breach -> breach.limit().equals(waiver.limit())))
        .forEach(waiver -> lines.add("waived " + waiver.limit() + ": " + waiver.reason()));
    Behaviour assumed = behaviour(site, entry);
    if (!assumed.equals(behaviour)) {
      lines.add("with the assumed values: " + RecordedFigures.inWords(assumed));
    }
    breaches.forEach(
        breach -> lines.add(Finding.Type.OVER_LIMIT.label() + ": " + breach.message(entry)));
    if (!breaches.isEmpty()) {
      new Wording(survey, registry.limits(), rules.today())
          .overLimit(site, breaches, assumed)
          .forEach(line -> lines.add("  " + line));
    }
    Remarks.on(entry, site, survey).forEach(text -> lines.add("note: " + text));
    return lines;
  }

  /** The limits that the site is over with this entry. */
  public List<Breach> breaches(Site site, Entry entry) {
    return Breach.unwaived(site, entry, registry.limits(), survey);
  }

  /** Whether the entry has yet to say why a repeat does no harm. */
  public boolean lacksBasis(Site site, Entry entry) {
    return ReplayBasis.isLacked(entry, site, survey);
  }

  /** The command that shows the evidence on a site. */
  public String explainCommand(Site site) {
    return survey.commands().onSite("explain", site);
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

  private EntryMaker entryMaker(Site site) {
    return new EntryMaker(survey, site, rules.today(), () -> survey.ownCode(site));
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
}
