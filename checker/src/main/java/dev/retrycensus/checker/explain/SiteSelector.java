package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Retries;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.index.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the site that a user means by an id, a unique part of one, or {@code path:line}. */
public final class SiteSelector {
  private static final Pattern PLACE = Pattern.compile("(?s)(.+?):(\\d{1,9})(?::(\\d{1,9}))?:?");
  private static final int MAX_CHOICES = 20;

  private final List<Site> sites;
  private final Workspace workspace;

  private final Retries retries;

  public SiteSelector(Survey survey) {
    sites = survey.sites();
    workspace = survey.workspace();
    retries = survey.retries();
  }

  /**
   * The one site that the argument names.
   *
   * @throws NoVerdictException if it names none or several; the message lists the choices
   */
  public Site select(String argument) {
    List<Site> all = matching(argument);
    // A retry and its own parts are one thing to name.
    List<Site> found =
        all.size() > MAX_CHOICES
            ? all
            : filter(
                all,
                site -> all.size() == 1 || retries.partOf(site).stream().noneMatch(all::contains));
    if (found.size() == 1) {
      return found.get(0);
    }
    if (!found.isEmpty()) {
      throw withChoices(argument + ": names " + found.size() + " sites; choose one:", found);
    }
    Matcher place = PLACE.matcher(argument);
    List<Site> near = place.matches() ? inFile(place.group(1)) : List.of();
    if (!near.isEmpty()) {
      throw withChoices(argument + ": no site there; the file has:", near);
    }
    throw new NoVerdictException(
        argument + ": no such site; give an id, a part of one, or path:line, as scan lists them");
  }

  /** Every site that the argument may name, by the most exact reading that fits any. */
  public List<Site> matching(String argument) {
    List<Site> found = filter(sites, site -> site.id().toString().equals(argument));
    Matcher place = PLACE.matcher(argument);
    if (found.isEmpty() && place.matches()) {
      found = at(place);
    }
    // `Drain.java:2` is a place, and must not pass for the start of a hash.
    boolean isPlace = place.matches() && !inFile(place.group(1)).isEmpty();
    if (!found.isEmpty() || isPlace || argument.isBlank()) {
      return found;
    }
    found = filter(sites, site -> ("." + site.symbol()).endsWith("." + argument));
    return found.isEmpty() ? filter(sites, site -> site.id().toString().contains(argument)) : found;
  }

  private List<Site> at(Matcher place) {
    List<Site> inFile = inFile(place.group(1));
    int line = Integer.parseInt(place.group(2));
    List<Site> onLine = filter(inFile, site -> site.line() == line);
    if (place.group(3) != null) {
      int column = Integer.parseInt(place.group(3));
      return filter(onLine, site -> site.column() == column);
    }
    return onLine.isEmpty() ? filter(inFile, site -> spans(site, line)) : onLine;
  }

  private boolean spans(Site site, int line) {
    if (site.extent().line() <= line && line <= site.extent().endLine()) {
      return true;
    }
    return SiteNodes.statementSpans(workspace, Constructs.of(site), line);
  }

  private List<Site> inFile(String typed) {
    String root = workspace.tree().root().toString().replace('\\', '/');
    String path = typed.replace('\\', '/').replaceFirst("^(\\.\\.?/)+", "");
    List<Site> exact = filter(sites, site -> site.path().equals(path));
    return exact.isEmpty()
        ? filter(sites, site -> ("/" + root + "/" + site.path()).endsWith("/" + path))
        : exact;
  }

  private static List<Site> filter(List<Site> sites, Predicate<Site> test) {
    return sites.stream().filter(test).toList();
  }

  private NoVerdictException withChoices(String message, List<Site> choices) {
    List<String> shown = new ArrayList<>();
    for (Site site : choices.subList(0, Math.min(choices.size(), MAX_CHOICES))) {
      shown.add(shortestName(site) + " (" + site.symbol() + ")");
    }
    if (choices.size() > MAX_CHOICES) {
      shown.add("and " + (choices.size() - MAX_CHOICES) + " more");
    }
    return new NoVerdictException(message + " " + String.join(", ", shown));
  }

  private String shortestName(Site site) {
    String file = site.path().substring(site.path().lastIndexOf('/') + 1) + ":" + site.line();
    String place = site.path() + ":" + site.line() + ":" + site.column();
    return Stream.of(file, file + ":" + site.column(), place)
        .filter(name -> matching(name).equals(List.of(site)))
        .findFirst()
        .orElse(site.id().toString());
  }
}
