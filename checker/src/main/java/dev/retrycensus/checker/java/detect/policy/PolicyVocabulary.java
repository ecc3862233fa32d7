package dev.retrycensus.checker.java.detect.policy;

import dev.retrycensus.checker.java.index.FileWords;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.library.ConfigKeys;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PolicyWords;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The words without which a file holds no policy site. */
public final class PolicyVocabulary {
  private static final Set<String> OF_LIBRARIES = LibraryUses.tellingWords();
  private static final WordQuestion SAYS_POLICY =
      new WordQuestion(word -> OF_LIBRARIES.contains(word) || saysPolicy(word) || namesKey(word));

  /** A type such as {@code RetryConfig} is a policy only beside a word of growth. */
  private static final WordQuestion MAY_OWN =
      new WordQuestion(
          word ->
              Names.isTypeLike(word)
                  && PolicyWords.hasStem(word)
                  && PolicyWords.mayOwnPolicy(word));

  private static final WordQuestion OF_GROWTH = new WordQuestion(PolicyWords::mayDescribeGrowth);

  private static final WordQuestion SPELLS_KEY =
      new WordQuestion(word -> word.charAt(0) == '"' && namesKey(word));
  private static final WordQuestion SETS_BY_KEY = new WordQuestion(PolicyWords::setsByKey);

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
    return words.any(SAYS_POLICY) || (words.any(MAY_OWN) && words.any(OF_GROWTH));
  }

  static boolean mayDescribePolicy(Member member) {
    return member.mayMention(MAY_OWN) && member.mayMention(OF_GROWTH);
  }

  /** {@code put(KEY,}, where the key is spelled there, or a constant of the file may spell it. */
  static boolean maySetKey(Member member) {
    Tokens tokens = member.file().tokens();
    for (int at = member.from(); at < member.to(); at++) {
      if (tokens.isName(at, SETS_BY_KEY) && tokens.is(at + 1, "(")) {
        int key = at + 2;
        while (tokens.is(key + 1, ".")) {
          key += 2;
        }
        boolean isOwnConstant =
            tokens.isName(key)
                && !member.file().declaring(Member.Kind.FIELD, tokens.text(key)).isEmpty();
        if (tokens.is(key + 1, ",")
            && (namesKey(tokens.text(key))
                || (isOwnConstant && tokens.vocabulary().any(SPELLS_KEY)))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean namesKey(String word) {
    if ((word.charAt(0) != '"' && word.indexOf('_') < 0) || !PolicyWords.hasStem(word)) {
      return false;
    }
    return word.charAt(0) == '"'
        ? ConfigKeys.isLibraryKey(word.replace("\"", ""))
        : Names.isUpperCase(word) && ConfigKeys.isLibraryKey(PolicyWords.keyNamedBy(word));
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
      return word.equals('"' + PolicyWords.SERVICE_CONFIG_KEY + '"');
    }
    return PolicyWords.isCurve(word)
        || (PolicyWords.hasStem(word)
            && (PolicyWords.saysGrowingWait(word)
                || PolicyWords.isBackoffMultiplier(word)
                || PolicyWords.isFirstBackoff(word)
                || (Names.isTypeLike(word) && PolicyWords.isBackoffType(word))));
  }
}
