package dev.retrycensus.checker.review;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Puts new entries into a registry, each in the place of the draft that it supersedes. */
final class EntryPlacement {
  private EntryPlacement() {}

  static Registry into(
      Registry registry, Survey survey, Map<Site, Entry> entries, boolean fromDrafts) {
    Drift<Site> drift = survey.drift(registry);
    Lineage lineage = survey.lineage(drift);
    Registry.Editor editor = registry.edit();
    for (Drift.Match<Site> match : drift.misspelled()) {
      if (entries.containsKey(match.site())) {
        editor.move(match.entry().key(), match.site().id());
      }
    }
    Set<String> taken = new HashSet<>();
    Map<Site, String> respelled = Respelling.of(registry, survey).formerKeys();
    respelled.forEach(
        (site, key) -> {
          if (entries.containsKey(site) && taken.add(key)) {
            editor.move(key, site.id());
          }
        });
    for (Site waiting : drift.unclassified()) {
      if (!entries.containsKey(waiting)) {
        lineage.originOf(waiting).ifPresent(fate -> taken.add(fate.entry().key()));
      }
    }
    entries.forEach(
        (site, entry) -> {
          // Moved and not removed, so that its note and any keys of the user's own stay.
          lineage
              .originOf(site)
              .filter(
                  fate -> !respelled.containsKey(site) && (fromDrafts || supersedes(entry, fate)))
              .filter(fate -> taken.add(fate.entry().key()))
              .ifPresent(fate -> editor.move(fate.entry().key(), site.id()));
          editor.put(site.id(), entry);
        });
    return editor.build();
  }

  /** A look-alike in a retry's place says nothing of where the retry went. */
  private static boolean supersedes(Entry entry, Fate draft) {
    boolean wasNoRetry = draft.entry().is(Kind.BACKLOG) || draft.entry().is(Kind.NOT_A_RETRY);
    return switch (draft.type()) {
      case MOVED -> true;
      case CHANGED -> wasNoRetry || entry.kind() != Kind.NOT_A_RETRY;
      case UNCERTAIN, RENUMBERED, OUT_OF_SCOPE, ABSENT, UNSEEN, GONE -> false;
    };
  }
}
