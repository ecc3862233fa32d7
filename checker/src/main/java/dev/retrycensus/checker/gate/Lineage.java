package dev.retrycensus.checker.gate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.detect.Candidate;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Internal: relates the entries that lost their site to the sites that have no entry. */
public final class Lineage {
  private final Drift<Site> drift;
  private final Set<Family> families;
  private final Workspace workspace;
  private final WitnessResolver witnesses;
  private final Map<SiteId, Site> open = new LinkedHashMap<>();
  private final Map<String, Fate> fates = new TreeMap<>();
  private final Map<SiteId, List<Fate>> bySite = new HashMap<>();
  private final Map<SiteId, SiteId> moves = new TreeMap<>();

  Lineage(Drift<Site> drift, Set<Family> families, Workspace workspace, WitnessResolver witnesses) {
    this.families = families;
    this.drift = drift;
    this.workspace = workspace;
    this.witnesses = witnesses;
    drift.unclassified().forEach(site -> open.put(site.id(), site));
    Map<SiteId, StoredEntry> stale = new TreeMap<>();
    drift.stale().forEach(entry -> entry.id().ifPresent(id -> stale.put(id, entry)));

    for (SiteId id : List.copyOf(stale.keySet())) {
      if (workspace.tree().find(id.path()).isEmpty() && workspace.tree().isAbsent(id.path())) {
        add(new Fate(Fate.Type.ABSENT, requireNonNull(stale.remove(id)), List.of()));
      }
    }
    Moves.between(stale.keySet(), open.keySet())
        .forEach((from, to) -> follow(from, requireNonNull(stale.get(from)), to));
    stale.keySet().removeAll(moves.keySet());
    Map<String, List<Site>> bySymbol = open.values().stream().collect(groupingBy(Site::symbol));
    Map<String, List<Site>> byHash =
        open.values().stream().collect(groupingBy(site -> site.id().hash()));
    stale.forEach(
        (id, entry) ->
            add(
                fateOfUnmoved(
                    id,
                    entry,
                    bySymbol.getOrDefault(id.symbol(), List.of()),
                    byHash.getOrDefault(id.hash(), List.of()))));
  }

  /** One for each stale entry whose key is an id, by key. */
  public Collection<Fate> fates() {
    return fates.values();
  }

  public Optional<Fate> fateOf(StoredEntry entry) {
    return Optional.ofNullable(fates.get(entry.key()));
  }

  /** Of the stale entries that may have been this site's, the one whose code is most like it. */
  public Optional<Fate> originOf(Site site) {
    return bySite.getOrDefault(site.id(), List.of()).stream()
        .max(Comparator.comparingInt(fate -> likeness(fate.entry(), site)));
  }

  /** The new id of each entry that can follow its site. */
  public Map<SiteId, SiteId> moves() {
    return Collections.unmodifiableMap(moves);
  }

  private void follow(SiteId from, StoredEntry entry, SiteId to) {
    if (entry.is(Kind.BACKLOG) || isSameCode(from, entry, to)) {
      moves.put(from, to);
      add(new Fate(Fate.Type.MOVED, entry, List.of(requireNonNull(open.remove(to)))));
    }
  }

  /**
   * A hash covers one expression, and {@code delay *= 2} may be deleted here while a stranger
   * writes it there. So a review moves only on a second sign that the code did.
   */
  private boolean isSameCode(SiteId from, StoredEntry entry, SiteId to) {
    String name = Moves.memberName(to);
    List<Member> leftBehind = membersAt(from);
    boolean related =
        leftBehind.isEmpty()
            ? from.path().equals(to.path())
                || Moves.memberName(from).equals(name)
                || owner(from).equals(owner(to))
            : leftBehind.stream().anyMatch(member -> callsOrUses(member, name));
    return related || boundCameAlong(from, entry, to);
  }

  /** A member's own declaration names it once. */
  private static boolean callsOrUses(Member member, String name) {
    long mentions = member.tokens().stream().filter(name::equals).count();
    return mentions > (member.names().contains(name) ? 1 : 0);
  }

  private static String owner(SiteId id) {
    return id.symbol().substring(0, id.symbol().lastIndexOf('.') + 1);
  }

  private List<Member> membersAt(SiteId id) {
    return workspace
        .tree()
        .find(id.path())
        .filter(file -> file.language() == Language.JAVA)
        .stream()
        .flatMap(file -> workspace.java(file).members().stream())
        .filter(member -> member.symbol().equals(id.symbol()))
        .toList();
  }

  private boolean boundCameAlong(SiteId from, StoredEntry entry, SiteId to) {
    return entry.entry().map(Entry::bounds).orElse(List.of()).stream()
        .flatMap(bound -> bound.witnesses().stream())
        .filter(witness -> witness.ref().equals(Ref.to(from).toString()))
        .anyMatch(
            witness -> !witnesses.holds(witness) && witnesses.holds(Ref.to(to).cite(witness)));
  }

  private Fate fateOfUnmoved(
      SiteId id, StoredEntry entry, List<Site> namesakes, List<Site> copies) {
    boolean fileIsGone = workspace.tree().find(id.path()).isEmpty();
    List<Site> changed =
        namesakes.stream()
            .filter(
                site ->
                    site.path().equals(id.path())
                        || (fileIsGone && !site.id().hash().equals(id.hash())))
            .filter(site -> entry.entry().map(known -> mayDescribe(id, known, site)).orElse(true))
            .toList();
    if (!changed.isEmpty()) {
      return new Fate(Fate.Type.CHANGED, entry, changed);
    }
    List<Drift.Match<Site>> twins =
        id.twin() == 0
            ? List.of()
            : drift.matched().stream()
                .filter(match -> Moves.withoutTwin(match.site().id()).equals(Moves.withoutTwin(id)))
                .toList();
    if (twins.stream().anyMatch(twin -> !twin.entry().entry().equals(entry.entry()))) {
      return new Fate(Fate.Type.RENUMBERED, entry, twins.stream().map(Drift.Match::site).toList());
    }
    if (!copies.isEmpty()) {
      return new Fate(Fate.Type.UNCERTAIN, entry, copies);
    }
    boolean hidden = !entry.is(Kind.BACKLOG) && isOutOfScope(id, entry);
    return new Fate(
        hidden
            ? Fate.Type.OUT_OF_SCOPE
            : mayGoOnUnseen(id, entry) ? Fate.Type.UNSEEN : Fate.Type.GONE,
        entry,
        List.of());
  }

  /**
   * Whether a retry of the backlog has left a member behind that has no site, and still waits or
   * gives a delay.
   */
  private boolean mayGoOnUnseen(SiteId id, StoredEntry stored) {
    boolean hadFigures =
        stored.is(Kind.BACKLOG)
            && stored
                .entry()
                .map(Entry::reviewed)
                .filter(before -> !before.figures().isEmpty())
                .isPresent();
    return hadFigures
        && !isOutOfScope(id, stored)
        && Stream.concat(
                drift.matched().stream().map(Drift.Match::site), drift.unclassified().stream())
            .noneMatch(site -> Ref.to(site.id()).equals(Ref.to(id)))
        && membersAt(id).stream()
            .anyMatch(
                member ->
                    (member.tokens().stream().anyMatch(Names::waits)
                            && Stream.of("while", "for", "catch")
                                .anyMatch(member.tokens()::contains))
                        || Names.timing(member.name()) == Timing.DELAY);
  }

  private boolean isOutOfScope(SiteId id, StoredEntry stored) {
    SourceFile file = workspace.tree().find(id.path()).orElse(null);
    if (file == null) {
      return workspace.tree().ignores(id.path());
    }
    if (file.role() != SourceFile.Role.PRODUCTION) {
      return true;
    }
    Entry entry = stored.entry().orElse(null);
    if (entry == null || (file.language() == Language.JAVA && membersAt(id).isEmpty())) {
      return false;
    }
    boolean loop = isOfLoopFamily(id, entry);
    return Stream.of(Family.values())
        .filter(family -> entry.kind().fits(family) && loop == (family == Family.RETRY_LOOP))
        .anyMatch(family -> !families.contains(family));
  }

  /** An entry does not record its site's form, but its kind and its expression hint at it. */
  static boolean mayDescribe(SiteId id, Entry entry, Site site) {
    String expression = entry.expression();
    return entry.kind().fits(site.family())
        && (expression == null
            || site.form().equals(Form.UNPARSED.label())
            || isOfLoopFamily(id, entry) == (site.family() == Family.RETRY_LOOP));
  }

  /** The hash of an id covers the family, so it tells where the code alone does not. */
  private static boolean isOfLoopFamily(SiteId id, Entry entry) {
    String code = Objects.requireNonNullElse(entry.expression(), "");
    return entry.kind() == Kind.RETRY_LOOP
        || EntryRules.startsALoop(code)
        || Candidate.hash(Form.RECURSION, Code.tokens(code)).equals(id.hash());
  }

  private void add(Fate fate) {
    fates.put(fate.entry().key(), fate);
    if (fate.type() != Fate.Type.RENUMBERED) {
      fate.sites().forEach(s -> bySite.computeIfAbsent(s.id(), id -> new ArrayList<>()).add(fate));
    }
  }

  private static int likeness(StoredEntry entry, Site site) {
    List<String> old = Code.tokens(entry.entry().map(Entry::expression).orElse(""));
    List<String> now = Code.tokens(site.expression());
    int shared = (int) now.stream().filter(old::contains).count();
    boolean sameTwin = entry.id().orElseThrow().twin() == site.id().twin();
    return 2 * (3 * shared - old.size()) + (sameTwin ? 1 : 0);
  }
}
