package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Says in a site's own words what a witness says of an earlier or another site's code. A call that
 * carries its own cap still does so with other arguments, but not with fewer.
 */
record Rewording(String oldCode, Site site, Survey survey) {

  /** The witness as it is, unless it cites the old code, or a call in it, and the calls agree. */
  Witness of(Witness witness) {
    String code = witness.code();
    if (code == null || !isSameCall()) {
      return witness;
    }
    if (code.contains(oldCode)) {
      return Witness.code(witness.ref(), code.replace(oldCode, site.expression()));
    }
    if (!holds(oldCode, code) || holds(site.expression(), code)) {
      return witness;
    }
    List<String> alike =
        survey.candidates(site).stream()
            .flatMap(candidate -> candidate.citations().stream())
            .flatMap(citation -> Stream.ofNullable(citation.witness().code()))
            .filter(now -> holds(site.expression(), now) && calls(now).equals(calls(code)))
            .distinct()
            .toList();
    // With no candidate to point at the call, the whole expression stands for it.
    return Witness.code(witness.ref(), alike.size() == 1 ? alike.get(0) : site.expression());
  }

  /** Whether the new words are still seen to be such a bound, with its limit where it was. */
  boolean keepsLimit(Witness witness, Carrier carrier) {
    Witness now = of(witness);
    if (now.equals(witness)) {
      return true;
    }
    List<CandidateBound> same =
        survey.candidates(site).stream()
            .filter(candidate -> candidate.carrier() == carrier)
            .filter(
                candidate ->
                    overlaps(candidate.citations().get(0).witness(), String.valueOf(now.code())))
            .toList();
    return !same.isEmpty()
        && same.stream()
            .flatMap(candidate -> candidate.limits().stream())
            .allMatch(limit -> places(limit, oldCode).equals(places(limit, site.expression())));
  }

  static boolean overlaps(Witness witness, String expression) {
    String cited = Objects.requireNonNullElse(witness.code(), "");
    return holds(cited, expression) || holds(expression, cited);
  }

  private static boolean holds(String whole, String part) {
    List<String> tokens = Code.tokens(part);
    return !tokens.isEmpty() && Collections.indexOfSubList(Code.tokens(whole), tokens) >= 0;
  }

  /** Each occurrence, as the calls and commas before it and the token on either side. */
  private static List<List<String>> places(String part, String whole) {
    List<String> wanted = Code.tokens(part);
    List<String> tokens = Code.tokens("(" + whole + ")");
    List<List<String>> places = new ArrayList<>();
    for (int at = 1; at + wanted.size() < tokens.size(); at++) {
      if (tokens.subList(at, at + wanted.size()).equals(wanted)) {
        List<String> place = shape(tokens.subList(0, at));
        place.addAll(List.of(tokens.get(at - 1), tokens.get(at + wanted.size())));
        places.add(place);
      }
    }
    return places;
  }

  private boolean isSameCall() {
    return site.family() != Family.RETRY_LOOP
        && !oldCode.equals(site.expression())
        && !calls(oldCode).isEmpty()
        && calls(oldCode).equals(calls(site.expression()));
  }

  private static List<String> calls(String code) {
    return shape(Code.tokens(code));
  }

  /** What is called, and a comma for each further argument. */
  private static List<String> shape(List<String> tokens) {
    List<String> shape = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      boolean called =
          Character.isJavaIdentifierStart(tokens.get(i).charAt(0))
              && i + 1 < tokens.size()
              && tokens.get(i + 1).equals("(");
      boolean constructed = i > 0 && tokens.get(i - 1).equals("new");
      if (called || constructed || tokens.get(i).equals(",")) {
        shape.add(tokens.get(i));
      }
    }
    return shape;
  }
}
