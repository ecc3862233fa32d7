package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.source.Code;
import dev.retrycensus.checker.witness.Ref;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Fits an existing entry to a site, as the start of that site's own. What the entry cites in its
 * site's member is looked for in the new site's, so that no site borrows another's cap.
 */
final class Draft {
  private final Survey survey;
  private final Site site;
  private final SiteId oldId;
  private final Entry old;
  private final String oldCode;

  Draft(Survey survey, StoredEntry source, Site site) {
    this.survey = survey;
    this.site = site;
    this.oldId = source.id().orElseThrow();
    this.old = source.entry().orElseThrow();
    this.oldCode = Objects.requireNonNullElse(old.expression(), "");
  }

  /** For the site that had the entry before it changed or moved. */
  Entry kept() {
    List<Witness> own =
        old.witnesses().stream()
            .map(witness -> showedTheOldSite(witness) ? Classifier.OWN_CODE : witness)
            .toList();
    return old.toBuilder().witnesses(own).build().mapWitnesses(this::rehomed);
  }

  /** For another site: without the witnesses of the entry itself, and with pins to be made anew. */
  Entry lent() {
    Entry entry =
        old.toBuilder().witnesses(List.of()).build().mapWitnesses(this::withoutDerivedPins);
    for (Witness witness : entry.allWitnesses()) {
      if (isAtHome(witness)
          && overlaps(witness, oldCode)
          && !overlaps(inNewWords(witness), site.expression())) {
        throw new NoVerdictException(
            witness.describe() + " is the other site's own code, and this site's is not like it");
      }
    }
    return entry.mapWitnesses(this::rehomed);
  }

  private boolean showedTheOldSite(Witness witness) {
    String code = witness.code();
    boolean wholeLoop =
        site.family() == Family.RETRY_LOOP
            && code != null
            && code.matches("(?s)(for|while|do)\\b.*");
    return isAtHome(witness)
        && (wholeLoop || overlaps(witness, oldCode))
        && !survey.witnesses().holds(witness);
  }

  private List<Witness> withoutDerivedPins(List<Witness> witnesses) {
    Set<Witness> derived =
        witnesses.stream()
            .flatMap(witness -> survey.pins().namedBy(witness).stream())
            .collect(Collectors.toSet());
    return witnesses.stream().filter(witness -> !derived.contains(witness)).toList();
  }

  private List<Witness> rehomed(List<Witness> witnesses) {
    return witnesses.stream()
        .map(each -> isAtHome(each) ? Ref.to(site.id()).cite(inNewWords(each)) : each)
        .toList();
  }

  /** A call that carries its own cap still does so with other arguments, but not with fewer. */
  private Witness inNewWords(Witness witness) {
    String code = witness.code();
    return code != null && code.contains(oldCode) && isSameCall()
        ? Witness.code(witness.ref(), code.replace(oldCode, site.expression()))
        : witness;
  }

  private boolean isSameCall() {
    return site.family() != Family.RETRY_LOOP
        && !oldCode.equals(site.expression())
        && !calls(oldCode).isEmpty()
        && calls(oldCode).equals(calls(site.expression()));
  }

  /** What is called, and a comma for each further argument. */
  private static List<String> calls(String code) {
    List<String> tokens = Code.tokens(code);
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

  private boolean isAtHome(Witness witness) {
    return witness.ref().equals(Ref.to(oldId).toString());
  }

  private static boolean overlaps(Witness witness, String expression) {
    List<String> cited = Code.tokens(Objects.requireNonNullElse(witness.code(), ""));
    List<String> site = Code.tokens(expression);
    return !cited.isEmpty()
        && !site.isEmpty()
        && (Collections.indexOfSubList(cited, site) >= 0
            || Collections.indexOfSubList(site, cited) >= 0);
  }
}
