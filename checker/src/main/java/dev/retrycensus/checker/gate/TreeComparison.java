package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.source.SourceTree;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.SiteId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Internal: pairs the sites of two states of a tree, and judges each pair as the gate would. */
public final class TreeComparison {
  /**
   * A site that came, went, moved or does something else.
   *
   * @param facts empty unless it does something else
   */
  public record Difference(@Nullable Site before, @Nullable Site after, List<String> facts) {}

  private final Recorder before;
  private final Recorder after;
  private final Registry registry;
  private final Map<SiteId, Site> gone = new LinkedHashMap<>();
  private final Map<SiteId, Site> fresh = new LinkedHashMap<>();
  private final List<Difference> differences = new ArrayList<>();

  private TreeComparison(Survey before, Survey after, Registry registry) {
    this.before = new Recorder(before);
    this.after = new Recorder(after);
    this.registry = registry;
  }

  /** The registry, as it was before, only says which sites are no retries. */
  public static List<Difference> of(Survey before, Survey after, Registry registry) {
    return new TreeComparison(before, after, registry).compare();
  }

  private List<Difference> compare() {
    before.survey().prepareRecords();
    after.survey().prepareRecords();
    SourceTree now = after.survey().workspace().tree();
    before.survey().sites().stream()
        .filter(site -> now.find(site.path()).isPresent() || !now.isAbsent(site.path()))
        .forEach(site -> gone.put(site.id(), site));
    after.survey().sites().forEach(site -> fresh.put(site.id(), site));
    List.copyOf(gone.keySet()).stream().filter(fresh::containsKey).forEach(id -> pair(id, id));
    Moves.between(List.copyOf(gone.keySet()), List.copyOf(fresh.keySet())).forEach(this::pair);
    pairBy((recorder, site) -> List.of(site.path(), site.family(), recorder.form(site)));
    pairBy((recorder, site) -> List.of(site.path(), site.family(), site.symbol()));
    fresh.values().forEach(site -> differences.add(new Difference(null, site, List.of())));
    gone.values().forEach(site -> differences.add(new Difference(site, null, List.of())));
    differences.removeIf(one -> isMerePart(one.before(), before) && isMerePart(one.after(), after));
    return differences;
  }

  /** What a part does shows in its retries, unless it has an entry of its own. */
  private boolean isMerePart(@Nullable Site site, Recorder side) {
    return site == null
        || (side.survey().retries().isPart(site) && registry.find(site.id()).isEmpty());
  }

  /** Sites with the same key pair up in source order. */
  private void pairBy(BiFunction<Recorder, Site, Object> key) {
    Map<Object, Deque<Site>> waiting = new HashMap<>();
    fresh
        .values()
        .forEach(
            site ->
                waiting
                    .computeIfAbsent(key.apply(after, site), any -> new ArrayDeque<>())
                    .add(site));
    for (Site old : List.copyOf(gone.values())) {
      Optional.ofNullable(waiting.get(key.apply(before, old)))
          .map(Deque::poll)
          .ifPresent(site -> pair(old.id(), site.id()));
    }
  }

  private void pair(SiteId from, SiteId to) {
    Site old = Objects.requireNonNull(gone.remove(from));
    Site site = Objects.requireNonNull(fresh.remove(to));
    List<String> facts = changes(old, site);
    if (!facts.isEmpty()
        || !old.path().equals(site.path())
        || !old.symbol().equals(site.symbol())) {
      differences.add(new Difference(old, site, facts));
    }
  }

  private List<String> changes(Site old, Site site) {
    // A full record takes more runs, which most sites are spared.
    if (before.form(old).equals(after.form(site))
        && after.slice(site).uses().equals(before.slice(old).uses())
        && RecordedFigures.areSame(before.survey().behaviour(old), after.survey().behaviour(site))
        && before.survey().retried(old).equals(after.survey().retried(site))) {
      return List.of();
    }
    boolean isNoRetry =
        registry.find(old.id()).filter(entry -> entry.is(Kind.NOT_A_RETRY)).isPresent();
    Entry entry =
        before.recorded(Entry.of(isNoRetry ? Kind.NOT_A_RETRY : Kind.ACCEPTED_RISK).build(), old);
    Comparison since = Comparison.of(entry, site, after.survey());
    if (since.passes()) {
      return List.of();
    }
    List<String> figures =
        isNoRetry
            ? List.of()
            : RecordedFigures.arrows(
                Objects.requireNonNull(entry.reviewed()), after.survey().behaviour(site));
    return figures.isEmpty()
        ? List.of(since.message() + " (" + since.path() + ":" + since.line() + ")")
        : figures;
  }
}
