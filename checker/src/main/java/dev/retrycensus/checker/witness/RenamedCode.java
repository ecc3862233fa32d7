package dev.retrycensus.checker.witness;

import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Witness;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the code of a witness again after locals or private members have been renamed. */
public final class RenamedCode {
  private static final Set<String> KEYWORDS =
      Words.set("true false null this return throw break continue if while int long double");

  private RenamedCode() {}

  /** In the witness's own member or, if that is gone, in any of the file. */
  public static List<Witness> find(Witness witness, JavaFile file) {
    String code = Objects.requireNonNull(witness.code());
    String symbol = Ref.parse(witness.ref()).symbol();
    List<String> wanted = Code.tokens(code);
    List<Member> own =
        file.members().stream().filter(member -> member.symbol().equals(symbol)).toList();
    Set<Witness> found = new LinkedHashSet<>();
    for (Member member : own.isEmpty() ? file.members() : own) {
      List<String> tokens = member.tokens();
      for (int at = 0; at + wanted.size() <= tokens.size(); at++) {
        names(wanted, tokens, at, file)
            .ifPresent(
                names ->
                    found.add(
                        new Witness(
                            new Ref(file.path(), member.symbol()).toString(),
                            Pattern.compile("\\p{javaJavaIdentifierPart}+")
                                .matcher(code)
                                .replaceAll(
                                    name ->
                                        Matcher.quoteReplacement(
                                            names.getOrDefault(name.group(), name.group()))),
                            witness.count())));
      }
    }
    return List.copyOf(found);
  }

  /** The new name for each old one, if the tokens from {@code start} differ in nothing else. */
  private static Optional<Map<String, String>> names(
      List<String> wanted, List<String> tokens, int start, JavaFile file) {
    Map<String, String> names = new HashMap<>();
    for (int i = 0; i < wanted.size(); i++) {
      String old = wanted.get(i);
      String now = tokens.get(start + i);
      boolean isOwn =
          Character.isJavaIdentifierStart(old.charAt(0))
              && Character.isJavaIdentifierStart(now.charAt(0))
              && !KEYWORDS.contains(old)
              && !Names.isTypeLike(old)
              && (i == 0 || !wanted.get(i - 1).equals("."));
      if (!old.equals(now)) {
        boolean isCall = i + 1 < wanted.size() && wanted.get(i + 1).equals("(");
        // A name that is still there was not renamed: the code now uses another variable.
        boolean isGone = !tokens.contains(old) && file.declaring(old).isEmpty();
        if (!isOwn
            || !isGone
            || ((isCall || Names.isUpperCase(old)) && file.declaring(now).isEmpty())
            || !names.computeIfAbsent(old, key -> now).equals(now)) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(names);
  }
}
