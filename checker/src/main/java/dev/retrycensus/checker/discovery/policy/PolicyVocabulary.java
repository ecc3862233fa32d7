package dev.retrycensus.checker.discovery.policy;

import dev.retrycensus.checker.flow.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The words without which a file holds no policy site. */
public final class PolicyVocabulary {
  /** Each name that {@link PolicyWords} can accept has one of these in it. */
  private static final List<String> STEMS =
      List.of("back", "retr", "delay", "wait", "sleep", "jitter", "reconnect");

  private final OwnTypes ownTypes;
  private final Set<String> exact = LibraryUses.tellingWords();
  private final Set<String> own;
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  public PolicyVocabulary(OwnTypes ownTypes) {
    this.ownTypes = ownTypes;
    own = ownTypes.words();
  }

  OwnTypes ownTypes() {
    return ownTypes;
  }

  public boolean isTelling(String word) {
    return exact.contains(word) || isOwn(word);
  }

  /** Whether {@link OwnUses} can find a site by this word. */
  boolean isOwn(String word) {
    Boolean known = verdicts.get(word);
    if (known == null) {
      known =
          own.contains(word)
              || OwnUses.CURVES.contains(word)
              || (hasStem(word) && speaksOfPolicy(word));
      verdicts.put(word, known);
    }
    return known;
  }

  private static boolean hasStem(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    for (String stem : STEMS) {
      if (lower.contains(stem)) {
        return true;
      }
    }
    return false;
  }

  private static boolean speaksOfPolicy(String word) {
    if (word.startsWith("\"")) {
      return word.equals("\"" + OwnUses.SERVICE_CONFIG_KEY + "\"");
    }
    boolean type = Character.isUpperCase(word.charAt(0)) && !Names.isUpperCase(word);
    return PolicyWords.saysGrowingWait(word)
        || PolicyWords.isBackoffMultiplier(word)
        || PolicyWords.isFirstBackoff(word)
        || (type && OwnUses.mayOwnPolicy(word));
  }
}
