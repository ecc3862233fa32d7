package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceTree;
import dev.retrycensus.checker.witness.Resolution;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Problem;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Scope;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the drift between a tree's sites and its registry into a verdict. */
public final class Gate {
  private static final Comparator<Finding> ORDER =
      Comparator.comparingInt(Gate::rank)
          .thenComparing(Finding::path)
          .thenComparingInt(Finding::line)
          .thenComparingInt(Finding::column);

  private final Rules rules;
  private final SourceTree tree;
  private final List<Finding> findings = new ArrayList<>();
  private final List<Note> notes = new ArrayList<>();

  /**
   * How to judge.
   *
   * @param registryPath the registry as findings name it
   * @param strict whether the backlog and accepted risks fail
   */
  public record Rules(String registryPath, boolean strict, LocalDate today) {}

  private Gate(Rules rules, SourceTree tree) {
    this.rules = rules;
    this.tree = tree;
  }

  public static Verdict judge(
      List<Site> sites,
      SourceTree tree,
      Registry registry,
      WitnessResolver witnesses,
      Rules rules) {
    return new Gate(rules, tree).judge(sites, registry, witnesses);
  }

  private Verdict judge(List<Site> sites, Registry registry, WitnessResolver witnesses) {
    Drift<Site> drift = Drift.between(sites, Site::id, registry);
    for (Site site : drift.unclassified()) {
      unclassified(site, site.expression(), Template.advice(site, rules.registryPath()));
    }
    for (Drift.Match<Site> match : drift.misspelled()) {
      String message = "the id is spelled " + match.site().id();
      invalid(match.entry(), match.site(), match.entry().line(), message);
    }
    for (StoredEntry entry : drift.stale()) {
      stale(entry, registry.scope());
    }

    List<Witness> cited = new ArrayList<>();
    for (Drift.Match<Site> match : drift.matched()) {
      match.entry().citations().forEach(citation -> cited.add(citation.witness()));
    }
    Map<Witness, Resolution> resolutions = witnesses.resolveAll(cited);
    for (Drift.Match<Site> match : drift.matched()) {
      checkEntry(match.entry(), match.site());
      checkWitnesses(match.entry(), match.site(), resolutions);
    }
    findings.sort(ORDER);
    return new Verdict(findings, notes, summarize(sites.size(), drift.matched()));
  }

  private void checkEntry(StoredEntry stored, Site site) {
    for (Problem problem : stored.problems()) {
      invalid(stored, site, problem.line(), problem.message());
    }
    Entry entry = stored.entry().orElse(null);
    if (entry == null || !stored.problems().isEmpty()) {
      return;
    }
    Fit.problem(entry, site).ifPresent(problem -> invalid(stored, site, stored.line(), problem));
    if (entry.kind() == Kind.ACCEPTED_RISK) {
      checkRisk(stored, entry, site);
    } else if (entry.kind() == Kind.BACKLOG && rules.strict()) {
      List<String> advice = new ArrayList<>(Template.advice(site, rules.registryPath()));
      advice.add("It replaces the backlog entry on line " + stored.line() + ".");
      unclassified(site, site.expression() + " (in the backlog)", advice);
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

  private static boolean holdsAcrossRestarts(Bound bound) {
    return bound.when() == null
        && (bound.carrier() == Carrier.MAX_DELAY || bound.carrier() == Carrier.TERMINAL_STATE);
  }

  private void checkRisk(StoredEntry stored, Entry entry, Site site) {
    String ticket = entry.ticket() == null ? "" : " (" + entry.ticket() + ")";
    LocalDate until = entry.until();
    if (until != null && rules.today().isAfter(until)) {
      String message = "the risk was accepted until " + until + ": " + entry.reason() + ticket;
      String advice = "Classify the site with its bound, or review it and set a later \"until\".";
      inRegistry(Finding.Type.EXPIRED, stored, site, stored.line(), message, advice);
    } else if (rules.strict()) {
      String advice = "A strict check accepts no risk. Classify the site with its bound.";
      inRegistry(
          Finding.Type.ACCEPTED_RISK, stored, site, stored.line(), entry.reason() + ticket, advice);
    }
  }

  private void checkWitnesses(StoredEntry stored, Site site, Map<Witness, Resolution> resolutions) {
    for (StoredEntry.Citation citation : stored.citations()) {
      Witness witness = citation.witness();
      String name =
          witness.code() == null ? witness.ref() : "`" + witness.code() + "` in " + witness.ref();
      Resolution resolution = resolutions.get(witness);
      if (resolution instanceof Resolution.Unresolved failure) {
        inRegistry(
            Finding.Type.UNRESOLVED_WITNESS,
            stored,
            site,
            citation.line(),
            name + ": " + failure.message(),
            "Restore what the witness cites or, if the entry is still true, cite what is there now.");
      } else if (resolution instanceof Resolution.Resolved found && found.caveat() != null) {
        note(stored, citation.line(), name + ": " + found.caveat());
      }
    }
  }

  private void stale(StoredEntry stored, Scope scope) {
    Optional<SiteId> id = stored.id();
    if (id.isEmpty()) {
      String message =
          "the key is not a site id such as path#Type.member:0123abcd: " + stored.key();
      invalid(stored, null, stored.line(), message);
      return;
    }
    String was =
        stored.entry().map(Entry::expression).map(code -> ", which was " + code).orElse("");
    inRegistry(
        Finding.Type.STALE,
        stored,
        null,
        stored.line(),
        "no site has the id " + stored.key() + was,
        staleAdvice(stored, id.get(), scope));
  }

  private String staleAdvice(StoredEntry stored, SiteId id, Scope scope) {
    if (stored
        .entry()
        .filter(entry -> scope.families().stream().noneMatch(entry.kind()::fits))
        .isPresent()) {
      return "scope.families leaves out the sites of its kind. Remove the entry, or add the family.";
    }
    SourceFile.Role role = tree.find(id.path()).map(SourceFile::role).orElse(null);
    if (role == SourceFile.Role.EXCLUDED) {
      return "scope.exclude leaves out its file. Remove the entry, or the exclusion.";
    }
    return "If the code changed or moved, review it and give the entry its new id. If it is gone,"
        + " remove the entry.";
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
    inRegistry(Finding.Type.INVALID_ENTRY, stored, site, line, message);
  }

  private void inRegistry(
      Finding.Type type,
      StoredEntry stored,
      @Nullable Site site,
      int line,
      String message,
      String... advice) {
    findings.add(
        new Finding(
            type, stored.key(), rules.registryPath(), line, 0, message, List.of(advice), site));
  }

  private void note(StoredEntry stored, int line, String message) {
    notes.add(new Note(stored.key(), rules.registryPath(), line, message));
  }

  private static int rank(Finding finding) {
    Site site = finding.site();
    if (finding.type() != Finding.Type.UNCLASSIFIED || site == null) {
      return 1;
    }
    return site.likelyRetry() ? 0 : 2;
  }

  private Summary summarize(int sites, List<Drift.Match<Site>> matched) {
    int withKind = 0;
    int risks = 0;
    int backlog = 0;
    for (Drift.Match<Site> match : matched) {
      withKind += match.entry().entry().isPresent() ? 1 : 0;
      risks += match.entry().is(Kind.ACCEPTED_RISK) ? 1 : 0;
      backlog += match.entry().is(Kind.BACKLOG) ? 1 : 0;
    }
    return new Summary(
        sites, withKind - risks - backlog, risks, backlog, sites - withKind, tree.coverage());
  }
}
