package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.SlicePart;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Internal: what a reviewer should know of an entry, though it passes. */
public final class Remarks {
  private Remarks() {}

  public static List<String> on(Entry entry, Site site, Survey survey) {
    List<String> remarks = new ArrayList<>();
    if (!entry.accepts().isEmpty()) {
      survey
          .behaviour(site)
          .advice()
          .flatMap(advice -> contradiction(entry, advice))
          .ifPresent(remarks::add);
    }
    for (Bound bound : entry.bounds()) {
      bound.witnesses().stream()
          .filter(witness -> isUnrelated(witness, site, entry))
          .forEach(
              witness ->
                  remarks.add(
                      "the witness "
                          + witness.describe()
                          + " shows no "
                          + bound.carrier().label()
                          + " of this site"));
    }
    if (!entry.assumes().isEmpty()) {
      Map<String, String> used = AssumedValues.of(entry.assumes(), site, survey).used();
      entry.assumes().keySet().stream()
          .filter(name -> !used.containsKey(name))
          .forEach(
              name ->
                  remarks.add(
                      "the assumed "
                          + name
                          + " counts for nothing, since it makes no unknown figure known"));
    }
    if (entry.reviewed() != null && !entry.reviewed().slice().isEmpty()) {
      namedElsewhere(entry, site, survey).ifPresent(remarks::add);
    }
    return remarks;
  }

  private static Optional<String> contradiction(Entry entry, Advice advice) {
    List<String> faults = new ArrayList<>();
    for (HeaderFormat format : HeaderFormat.values()) {
      boolean claimed = entry.accepts().contains(format);
      if (advice.accepts(format).equals(Optional.of(!claimed))) {
        faults.add(
            "\"accepts\" %s %s, but the code %s %s"
                .formatted(
                    claimed ? "has" : "lacks",
                    format.label(),
                    claimed ? "does not wait for" : "parses",
                    format == HeaderFormat.DATE ? "a date" : "a number of seconds"));
      }
    }
    return Optional.of(String.join("; ", faults)).filter(text -> !text.isEmpty());
  }

  /**
   * Java code that only prints, or that stands apart from the site and speaks of no limit, wait or
   * end.
   */
  private static boolean isUnrelated(Witness witness, Site site, Entry entry) {
    Ref ref = Ref.parse(witness.ref());
    if (witness.code() == null || ref.symbol() == null) {
      return false;
    }
    List<String> tokens = Code.tokens(witness.code());
    int open = tokens.indexOf("(");
    if (open > 1
        && Names.makesText(tokens.get(open - 1))
        && !tokens.contains("Math")
        && !tokens.subList(0, open).contains("=")
        && !tokens.get(0).equals("return")) {
      return true;
    }
    boolean isNear =
        ref.equals(Ref.to(site.id()))
            || (entry.reviewed() != null && entry.reviewed().slice().containsKey(witness.ref()));
    List<String> own = Code.tokens(site.expression() + " " + site.symbol());
    return !isNear
        && Stream.concat(tokens.stream(), Code.tokens(String.valueOf(ref.symbol())).stream())
            .noneMatch(
                token ->
                    token.matches("[<>]=?|\\d.*")
                        || (Character.isJavaIdentifierStart(token.charAt(0))
                            && (own.contains(token)
                                || BoundWords.isSetting(token)
                                || Names.counts(token)
                                || BoundWords.isFinalState(token)
                                || BoundWords.movesToFinalState(token))));
  }

  /** Only the files that the review speaks of count, since a getter far away has many users. */
  private static Optional<String> namedElsewhere(Entry entry, Site site, Survey survey) {
    Set<String> files = new HashSet<>(List.of(site.path()));
    entry.allWitnesses().forEach(witness -> files.add(Ref.parse(witness.ref()).path()));
    for (SlicePart part : new Recorder(survey).slice(site).parts()) {
      Ref ref = Ref.parse(part.ref());
      String symbol = files.contains(ref.path()) ? ref.symbol() : null;
      List<String> names = symbol == null ? List.of() : List.of(symbol.split("\\.", -1));
      Optional<SourceFile> user =
          (part.isOpen() && names.size() > 1)
              ? survey.workspace().unreadNaming(names.subList(names.size() - 2, names.size()))
              : Optional.empty();
      if (user.isPresent()) {
        return Optional.of(
            user.get().path()
                + " names "
                + symbol
                + ", and is in a language that is not read; a change there passes unseen");
      }
    }
    return Optional.empty();
  }
}
