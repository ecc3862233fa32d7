package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.java.cite.FreshKey;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Problem;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the drift between a tree's sites and its registry into a verdict. */
public final class Gate {
  /** Measured on entries with four witnesses, with what is found out about their sites. */
  private static final long BYTES_OF_AN_ENTRY = 16_000;

  private static final Comparator<Finding> ORDER =
      Comparator.comparingInt(Gate::rank)
          .thenComparing(Finding::path)
          .thenComparingInt(Finding::line)
          .thenComparingInt(Finding::column);

  private final Rules rules;
  private final Survey survey;
  private final Registry registry;
  private final Drift<Site> drift;
  private final Lineage lineage;
  private final Wording wording;
  private final Set<SiteId> changed = new HashSet<>();
  private final Set<Witness> moved = new HashSet<>();
  private final List<Finding> findings = new ArrayList<>();
  private final List<Note> notes = new ArrayList<>();

  /**
   * How to judge.
   *
   * @param registryPath the registry as findings name it
   * @param strict whether the backlog and accepted risks fail
   */
  public record Rules(String registryPath, boolean strict, LocalDate today) {}

  private Gate(Survey survey, Respelling respelling, Rules rules) {
    this.survey = survey;
    this.registry = respelling.registry();
    this.rules = rules;
    respelling
        .changes()
        .forEach(
            (id, change) ->
                note(
                    registry.find(id).orElseThrow(),
                    registry.find(id).orElseThrow().line(),
                    change
                        + ", and does what was reviewed; `"
                        + survey.commands().onTree("sync")
                        + "` refreshes the entry"));
    this.drift = survey.drift(registry);
    this.lineage = survey.lineage(drift);
    this.wording = new Wording(survey, registry.limits(), rules.today());
  }

  public static Verdict judge(Survey survey, Registry registry, Rules rules) {
    Recorder.requireCurrent(registry, survey.commands());
    survey.workspace().views().setAside(registry.entries().size() * BYTES_OF_AN_ENTRY);
    return new Gate(survey, Respelling.of(registry, survey), rules).judge();
  }

  private Verdict judge() {
    survey.prepareChecks(drift);
    Set<Site> open = Set.copyOf(survey.retries().unclassified(drift));
    drift.unclassified().forEach(site -> withoutEntry(site, open.contains(site)));
    for (Drift.Match<Site> match : drift.misspelled()) {
      String message = "the id is spelled " + match.site().id();
      invalid(match.entry(), match.site(), match.entry().line(), message);
    }
    Set<String> changedAway =
        findings.stream().map(Finding::was).filter(Objects::nonNull).collect(Collectors.toSet());
    drift.stale().stream().filter(entry -> !changedAway.contains(entry.key())).forEach(this::stale);

    List<Witness> cited = new ArrayList<>();
    for (Drift.Match<Site> match : drift.matched()) {
      match.entry().citations().forEach(citation -> cited.add(citation.witness()));
    }
    Map<Witness, Resolution> resolutions = survey.witnesses().resolveAll(cited);
    if (resolutions.values().stream().anyMatch(Resolution.Unresolved.class::isInstance)) {
      moved.addAll(survey.relocation(registry, lineage).follow(cited).keySet());
    }
    for (Drift.Match<Site> match : drift.matched()) {
      survey.workspace().makeRoom();
      checkEntry(match.entry(), match.site());
      // A witness that a change of behaviour broke is no second cause.
      if (!changed.contains(match.site().id())) {
        checkWitnesses(match.entry(), match.site(), resolutions);
      }
    }
    if (!registry.scope().families().contains(Family.RETRY_LOOP)) {
      String extend = survey.commands().onTree("init", "--extend", "--family", "retry-loop");
      notes.add(
          new Note(
              "scope",
              rules.registryPath(),
              registry.scopeLine(),
              "retry loops are off in this registry; `" + extend + "` adds them"));
    }
    for (String text : IdleScope.in(registry.scope(), survey.workspace())) {
      notes.add(new Note("scope", rules.registryPath(), registry.scopeLine(), text));
    }

    Set<String> failing = findings.stream().map(Finding::id).collect(Collectors.toSet());
    LimitCheck limits = LimitCheck.of(survey, registry.limits(), drift.matched(), failing, wording);
    findings.addAll(limits.findings());
    findings.sort(ORDER);
    return new Verdict(findings, notes, Summary.of(survey, registry, findings), false);
  }

  private void checkEntry(StoredEntry stored, Site site) {
    for (Problem problem : stored.problems()) {
      invalid(stored, site, problem.line(), problem.message());
    }
    Entry entry = stored.entry().orElse(null);
    if (entry == null || !stored.problems().isEmpty()) {
      return;
    }
    Optional<String> misfit =
        EntryRules.problem(entry, site, survey.workspace())
            .or(() -> FreshKey.problem(entry, Constructs.of(site), survey.workspace()));
    misfit.ifPresent(problem -> invalid(stored, site, stored.line(), problem));
    survey.pins().loneIn(entry, site).ifPresent(text -> note(stored, stored.line(), text));
    Remarks.on(entry, site, survey).forEach(text -> note(stored, stored.line(), text));
    if (entry.reviewed() == null && misfit.isEmpty()) {
      inRegistry(
          Finding.Type.INVALID_ENTRY,
          stored,
          site,
          stored.line(),
          "the entry has no \"reviewed\", so nothing says what its site did",
          List.of("To record what it does now:", "  " + survey.commands().onTree("upgrade")));
    } else if (entry.kind().fits(site.family())) {
      checkBehaviour(stored, entry, site);
    }
    if (entry.kind() == Kind.ACCEPTED_RISK) {
      checkRisk(stored, entry, site);
    } else if (entry.kind() == Kind.BACKLOG && rules.strict()) {
      unclassified(site, site.expression() + " (in the backlog)", wording.classify(site, null));
    }
    if (entry.lifetime() == Lifetime.PERSISTED
        && entry.bounds().stream().noneMatch(Gate::holdsAcrossRestarts)) {
      note(
          stored,
          stored.line(),
          "the counter survives a restart, and no max-delay or terminal-state always holds for "
              + site.expression());
    }
  }

  private void checkBehaviour(StoredEntry stored, Entry entry, Site site) {
    Comparison since = Comparison.of(entry, site, survey);
    if (!since.passes()) {
      changed(since, "", stored, site, null);
    } else if (ReplayBasis.isLacked(entry, site, survey)) {
      inRegistry(
          Finding.Type.INVALID_ENTRY,
          stored,
          site,
          stored.line(),
          ReplayBasis.MISSING,
          wording.giveBasis(site, stored));
    }
  }

  private void changed(
      Comparison since, String history, StoredEntry stored, Site site, @Nullable String was) {
    List<String> advice = new ArrayList<>(wording.brokenWitnesses(stored.entry().orElseThrow()));
    advice.addAll(wording.rereview(site, stored));
    changed.add(site.id());
    findings.add(
        new Finding(
            Finding.Type.BEHAVIOUR_CHANGED,
            site.id().toString(),
            since.path(),
            since.line(),
            0,
            since.message() + history,
            advice,
            site,
            was));
  }

  private static boolean holdsAcrossRestarts(Bound bound) {
    return bound.when() == null
        && (bound.carrier() == Carrier.MAX_DELAY || bound.carrier() == Carrier.TERMINAL_STATE);
  }

  private void checkRisk(StoredEntry stored, Entry entry, Site site) {
    String ticket = entry.ticket() == null ? "" : " (" + entry.ticket() + ")";
    LocalDate until = entry.until();
    if (until != null && rules.today().isAfter(until)) {
      String message = "the risk was accepted until " + until + ": " + entry.reason() + ticket;
      inRegistry(
          Finding.Type.EXPIRED, stored, site, stored.line(), message, wording.renew(site, stored));
    } else if (rules.strict()) {
      String advice =
          "A strict check accepts no risk. Give the retry a limit, then see the evidence and confirm it:";
      inRegistry(
          Finding.Type.ACCEPTED_RISK,
          stored,
          site,
          stored.line(),
          entry.reason() + ticket,
          wording.explain(advice, site));
    }
  }

  private void checkWitnesses(StoredEntry stored, Site site, Map<Witness, Resolution> resolutions) {
    for (StoredEntry.Citation citation : stored.citations()) {
      Witness witness = citation.witness();
      String name = witness.describe();
      // A respelled entry has no lines of its own.
      int line = citation.line() > 0 ? citation.line() : Math.max(1, stored.line());
      Resolution resolution = resolutions.get(witness);
      if (resolution instanceof Resolution.Unresolved failure) {
        inRegistry(
            Finding.Type.UNRESOLVED_WITNESS,
            stored,
            site,
            line,
            name + ": " + failure.message(),
            remedy(witness, site, stored));
      } else if (resolution instanceof Resolution.Resolved found && found.caveat() != null) {
        note(stored, line, name + ": " + found.caveat());
      }
    }
  }

  private List<String> remedy(Witness unresolved, Site site, StoredEntry stored) {
    if (moved.contains(unresolved)) {
      return wording.followMove();
    }
    boolean revalued = survey.pins().revalued(unresolved).isPresent();
    return revalued ? wording.repin(unresolved) : wording.recite(site, stored);
  }

  private void stale(StoredEntry stored) {
    Optional<SiteId> id = stored.id();
    if (id.isEmpty()) {
      String message =
          "the key is not a site id such as path#Type.member:0123abcd: " + stored.key();
      invalid(stored, null, stored.line(), message);
      return;
    }
    Fate fate = lineage.fateOf(stored).orElseThrow();
    String was =
        stored.entry().map(Entry::expression).map(code -> ", which was " + code).orElse("");
    String fact = fate.type() == Fate.Type.GONE ? "" : "; " + Wording.fact(fate);
    List<String> advice = new ArrayList<>();
    wording.outOfScope(stored, id.get()).ifPresent(advice::add);
    advice.addAll(wording.remedy(fate));
    String message = "no site has the id " + stored.key() + was + fact;
    inRegistry(Finding.Type.STALE, stored, null, stored.line(), message, advice);
  }

  private void withoutEntry(Site site, boolean needsEntry) {
    Fate origin = lineage.originOf(site).orElse(null);
    Entry earlier =
        (origin == null || origin.type() != Fate.Type.CHANGED || origin.sites().size() > 1)
            ? null
            : origin.entry().entry().orElse(null);
    Comparison since = earlier == null ? null : Comparison.of(earlier, site, survey);
    String history = origin == null ? "" : " (" + Wording.origin(origin) + ")";
    if (origin != null && earlier != null && since != null && !since.passes()) {
      changed(
          since,
          "; the site is " + site.expression() + history,
          origin.entry(),
          site,
          origin.entry().key());
      return;
    }
    if (!needsEntry) {
      return;
    }
    unclassified(site, site.expression() + history, wording.classify(site, origin));
  }

  private void unclassified(Site site, String message, List<String> advice) {
    SiteId id = site.id();
    findings.add(
        new Finding(
            Finding.Type.UNCLASSIFIED,
            id.toString(),
            id.path(),
            site.line(),
            site.column(),
            message,
            advice,
            site));
  }

  private void invalid(StoredEntry stored, @Nullable Site site, int line, String message) {
    List<String> advice =
        site == null
            ? List.of(
                "Correct the key, or drop the entry:",
                "  " + survey.commands().onTree("sync", "--drop", stored.key()))
            : wording.explain("Correct the entry, or see the evidence and write it anew:", site);
    inRegistry(Finding.Type.INVALID_ENTRY, stored, site, line, message, advice);
  }

  private void inRegistry(
      Finding.Type type,
      StoredEntry stored,
      @Nullable Site site,
      int line,
      String message,
      List<String> advice) {
    findings.add(
        new Finding(type, stored.key(), rules.registryPath(), line, 0, message, advice, site));
  }

  private void note(StoredEntry stored, int line, String message) {
    notes.add(new Note(stored.key(), rules.registryPath(), line, message));
  }

  private static int rank(Finding finding) {
    Site site = finding.site();
    if (finding.type() == Finding.Type.BEHAVIOUR_CHANGED) {
      return 0;
    }
    if (finding.type() != Finding.Type.UNCLASSIFIED || site == null) {
      return 1;
    }
    return site.likelyRetry() ? 0 : 2;
  }
}
