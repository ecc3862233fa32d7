package dev.retrycensus.registry;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * How the sites in a tree and the entries in a registry differ. Each site and each entry is in
 * exactly one of the lists, sites in the order given and stale entries by key.
 *
 * @param matched sites with an entry under their id
 * @param misspelled sites with an entry whose key is their id but for letter case, backslashes, a
 *     leading {@code ./}, blanks around it or Unicode composition
 * @param unclassified sites with no entry
 * @param stale entries with no site
 * @param <S> the caller's type for a site
 */
public record Drift<S>(
    List<Match<S>> matched,
    List<Match<S>> misspelled,
    List<S> unclassified,
    List<StoredEntry> stale) {

  public record Match<S>(S site, StoredEntry entry) {}

  public static <S> Drift<S> between(
      Collection<S> sites, Function<S, SiteId> idOf, Registry registry) {
    Map<String, StoredEntry> unclaimed = new LinkedHashMap<>();
    for (StoredEntry entry : registry.entries()) {
      unclaimed.put(entry.key(), entry);
    }
    List<Match<S>> matched = new ArrayList<>();
    List<S> unmatched = new ArrayList<>();
    for (S site : sites) {
      StoredEntry entry = unclaimed.remove(idOf.apply(site).toString());
      if (entry == null) {
        unmatched.add(site);
      } else {
        matched.add(new Match<>(site, entry));
      }
    }

    Map<String, StoredEntry> byLooseKey = new HashMap<>();
    for (StoredEntry entry : unclaimed.values()) {
      byLooseKey.putIfAbsent(loose(entry.key()), entry);
    }
    List<Match<S>> misspelled = new ArrayList<>();
    List<S> unclassified = new ArrayList<>();
    for (S site : unmatched) {
      StoredEntry entry = byLooseKey.remove(loose(idOf.apply(site).toString()));
      if (entry == null) {
        unclassified.add(site);
      } else {
        unclaimed.remove(entry.key());
        misspelled.add(new Match<>(site, entry));
      }
    }
    return new Drift<>(
        List.copyOf(matched),
        List.copyOf(misspelled),
        List.copyOf(unclassified),
        List.copyOf(unclaimed.values()));
  }

  private static String loose(String key) {
    String plain = key.strip().replace('\\', '/').toLowerCase(Locale.ROOT);
    return Normalizer.normalize(
        plain.startsWith("./") ? plain.substring(2) : plain, Normalizer.Form.NFC);
  }
}
