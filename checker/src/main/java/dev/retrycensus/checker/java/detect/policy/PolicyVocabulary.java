package dev.retrycensus.checker.java.detect.policy;

import dev.retrycensus.checker.java.index.FileWords;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PolicyWords;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The words without which a file holds no policy site. */
public final class PolicyVocabulary {
  private static final Set<String> OF_LIBRARIES = LibraryUses.tellingWords();
  private static final WordQuestion TELLING =
      new WordQuestion(word -> OF_LIBRARIES.contains(word) || saysPolicy(word));

  /** A type such as {@code RetryConfig} is a policy only beside a word of growth. */
  private static final WordQuestion MAY_OWN =
      new WordQuestion(
          word -> Names.isTypeLike(word) && hasStem(word) && OwnUses.mayOwnPolicy(word));

  private static final WordQuestion OF_GROWTH = new WordQuestion(PolicyWords::mayDescribeGrowth);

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
    FileWords words = file.tokens().vocabulary();
    return words.any(TELLING) || (words.any(MAY_OWN) && words.any(OF_GROWTH));
  }

  static boolean mayDescribePolicy(Member member) {
    return member.mayMention(MAY_OWN) && member.mayMention(OF_GROWTH);
  }

  public Set<String> ownNames() {
    return own;
  }

  /** Whether {@link OwnUses} can find a site by this word. */
  boolean isOwn(String word) {
    return own.contains(word) || verdicts.computeIfAbsent(word, PolicyVocabulary::saysPolicy);
  }

  private static boolean saysPolicy(String word) {
    if (word.charAt(0) == '"') {
      return word.equals('"' + OwnUses.SERVICE_CONFIG_KEY + '"');
    }
    return OwnUses.CURVES.contains(word)
        || (hasStem(word)
            && (PolicyWords.saysGrowingWait(word)
                || PolicyWords.isBackoffMultiplier(word)
                || PolicyWords.isFirstBackoff(word)
                || (Names.isTypeLike(word) && PolicyWords.isBackoffType(word))));
  }

  /**
   * Each name that {@link PolicyWords} accepts has a stem. Every word is asked, so none is copied.
   */
  private static boolean hasStem(String word) {
    for (int at = 0; at + 4 <= word.length(); at++) {
      String stem =
          switch (word.charAt(at) | 0x20) {
            case 'b' -> "back";
            case 'd' -> "dela";
            case 'j' -> "jitt";
            case 'r' -> (word.charAt(at + 2) | 0x20) == 't' ? "retr" : "reco";
            case 's' -> "slee";
            case 'w' -> "wait";
            default -> null;
          };
      if (stem != null
          && (word.charAt(at + 1) | 0x20) == stem.charAt(1)
          && word.regionMatches(true, at, stem, 0, 4)) {
        return true;
      }
    }
    return false;
  }
}
