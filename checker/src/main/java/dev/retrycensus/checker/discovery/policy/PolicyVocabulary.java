package dev.retrycensus.checker.discovery.policy;

import dev.retrycensus.checker.flow.Names;
import dev.retrycensus.checker.source.JavaFile;
import dev.retrycensus.checker.source.WordQuestion;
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

  private static final Set<String> OF_LIBRARIES = LibraryUses.tellingWords();
  private static final WordQuestion TELLING =
      new WordQuestion(word -> OF_LIBRARIES.contains(word) || saysPolicy(word));

  private final OwnTypes ownTypes;

  private final Set<String> own;
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  public PolicyVocabulary(OwnTypes ownTypes) {
    this.ownTypes = ownTypes;
    own = ownTypes.words();
  }

  OwnTypes ownTypes() {
    return ownTypes;
  }

  /** A file without this has a site only if it has one of the {@link #ownNames}. */
  public static boolean isSpokenIn(JavaFile file) {
    return file.tokens().vocabulary().any(TELLING);
  }

  public Set<String> ownNames() {
    return own;
  }

  /** Whether {@link OwnUses} can find a site by this word. */
  boolean isOwn(String word) {
    return own.contains(word) || verdicts.computeIfAbsent(word, PolicyVocabulary::saysPolicy);
  }

  private static boolean saysPolicy(String word) {
    return OwnUses.CURVES.contains(word) || (hasStem(word) && speaksOfPolicy(word));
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
