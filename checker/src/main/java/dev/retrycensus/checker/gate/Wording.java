package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.RetryLimits;
import dev.retrycensus.registry.Reviewed;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Internal: says what became of an entry's site and what to run, alike in every command. It names
 * no command that would be refused.
 */
public final class Wording {
  private static final int MOST_PLACES = 3;
  private static final int MOST_WITNESSES = 2;

  private final Survey survey;
  private final Invocation commands;
  private final RetryLimits limits;
  private final LocalDate today;

  public Wording(Survey survey, RetryLimits limits, LocalDate today) {
    this.survey = survey;
    this.commands = survey.commands();
    this.limits = limits;
    this.today = today;
  }

  public static String fact(Fate fate) {
    String places = places(fate.sites());
    return switch (fate.type()) {
      case MOVED -> "moved to " + places;
      case CHANGED -> "changed at " + places;
      case UNCERTAIN -> "the same code is at " + places + ", and nothing shows that it moved there";
      case RENUMBERED -> "one of its twins is gone, which may have renumbered " + places;
      case OUT_OF_SCOPE -> "its file or family is out of scope";
      case ABSENT -> "its file is absent from this checkout, and not deleted";
      case UNSEEN -> "its member still waits, so the retry may go on in another spelling";
      case GONE -> "gone";
    };
  }

  /** What to do about a stale entry. */
  public List<String> remedy(Fate fate) {
    String drop = "  " + commands.onTree("sync", "--drop", fate.entry().key());
    return switch (fate.type()) {
      case MOVED -> followMove();
      case CHANGED ->
          List.of(
              "The entry stays as a draft until the new code is classified:",
              "  " + commands.onTree("review"));
      case UNCERTAIN ->
          List.of(
              "Review that code, with the entry as a draft:",
              "  " + commands.onTree("review"),
              "Or, if the entry's site is gone:",
              drop);
      case RENUMBERED ->
          List.of("Make sure that each remaining twin has its own entry, then:", drop);
      case ABSENT ->
          List.of(
              "Fetch its submodule with `git submodule update --init`, or widen the sparse checkout.");
      case OUT_OF_SCOPE -> List.of("If it is to stay out of scope:", drop);
      case GONE, UNSEEN ->
          fate.isDisposable()
              ? List.of("To drop the entry:", "  " + commands.onTree("sync"))
              : List.of("If the retry is gone, and has not just moved out of sight:", drop);
    };
  }

  List<String> followMove() {
    return List.of("To let the registry follow the move:", "  " + commands.onTree("sync"));
  }

  public List<String> repin(Witness pin) {
    return List.of(
        "The value changed. If every entry that cites it still holds:",
        "  " + commands.onTree("sync", "--repin", pin.ref()));
  }

  List<String> renew(Site site, StoredEntry stored) {
    List<String> lines =
        new ArrayList<>(
            explain("If it has a limit by now, see the evidence and confirm it:", site));
    lines.addAll(keep("Or accept the risk for longer", site, stored));
    return lines;
  }

  /** What to do about a site that does something else than was reviewed. */
  public List<String> rereview(Site site, StoredEntry stored) {
    if (stored.is(Kind.BACKLOG) || stored.is(Kind.NOT_A_RETRY)) {
      return explain("Undo the change, or review the site:", site);
    }
    List<String> lines = new ArrayList<>(explain("To see what it does now:", site));
    revaluedPin(site, stored).ifPresent(pin -> lines.addAll(repin(pin)));
    lines.addAll(keep("If the change is meant", site, stored));
    return lines;
  }

  List<String> giveBasis(Site site, StoredEntry stored) {
    List<String> lines = new ArrayList<>(explain("To see what it sends again:", site));
    lines.addAll(keep("If that does no harm", site, stored));
    return lines;
  }

  List<String> explain(String words, Site site) {
    return List.of(words, "  " + commands.onSite("explain", site));
  }

  /** The command that carries a review over to today's code, or why there is none. */
  private List<String> keep(String condition, Site site, StoredEntry stored) {
    if (stored.entry().isEmpty()) {
      return List.of();
    }
    Draft draft = new Draft(survey, stored, site);
    Optional<String> obstacle = draft.obstacle();
    if (obstacle.isPresent()) {
      return List.of(
          "The review cannot be kept: " + obstacle.get() + ". Undo the change, or review it anew.");
    }
    Entry kept = draft.kept();
    List<String> options = new ArrayList<>(List.of("--keep"));
    String words = condition;
    if (kept.until() != null && today.isAfter(kept.until())) {
      options.addAll(List.of("--until", "YYYY-MM-DD"));
      words += ", with the risk's last day for YYYY-MM-DD";
    }
    words += stillFails(Breach.unwaived(site, kept, limits, survey));
    if (ReplayBasis.isLacked(kept, site, survey)) {
      options.addAll(ReplayBasis.options(site, survey.behaviour(site)));
      words += ", fill in the capitals. " + ReplayBasis.BLANK;
    }
    return List.of(
        words + ":", "  " + commands.onSite("classify", site, options.toArray(String[]::new)));
  }

  /** What to add to the words before a command that leaves a site over these limits. */
  public static String stillFails(List<Breach> open) {
    return open.isEmpty()
        ? ""
        : open.stream()
            .map(Breach::limit)
            .collect(
                Collectors.joining(", ", " (the check will still fail, with over-limit on ", ")"));
  }

  /** The pin, if its new value is all that has changed and {@code sync --repin} would settle it. */
  private Optional<Witness> revaluedPin(Site site, StoredEntry stored) {
    Entry entry = stored.entry().orElseThrow();
    Reviewed before = entry.reviewed();
    List<Witness> lost =
        entry.allWitnesses().stream()
            .filter(witness -> !survey.witnesses().holds(witness))
            .distinct()
            .toList();
    Recorder recorder = new Recorder(survey);
    return lost.stream()
        .findFirst()
        .filter(
            pin ->
                lost.size() == 1
                    && before != null
                    && stored.key().equals(site.id().toString())
                    && survey.pins().revalued(pin).isPresent()
                    && recorder.differsOnlyIn(before, site, Set.of(pin.ref()))
                    && recorder.brokenBound(entry, before, site).isEmpty()
                    && Breach.unwaived(site, entry, limits, survey).isEmpty());
  }

  /** One command serves all the limits that a site is over. */
  public List<String> overLimit(Site site, List<Breach> open, Behaviour behaviour) {
    List<String> lines = new ArrayList<>();
    boolean areUnknown = open.stream().allMatch(Breach::isUnknown);
    List<String> lacked = AssumedValues.lackedBy(behaviour);
    if (!lacked.isEmpty() && open.stream().anyMatch(Breach::isUnknown)) {
      lines.add(
          "Supply what the code lacks, with a number, a time such as 30s, true or false for VALUE"
              + (areUnknown ? ":" : ". That leaves the figures that are known to be over:"));
      lines.add(
          "  "
              + commands.onSite(
                  "classify",
                  site,
                  each("--assume", lacked.stream().map(name -> name + "=VALUE"))));
    }
    lines.add(
        (areUnknown
                ? "If you know it to be within the limit, or it must stay so,"
                : "Bring it within the limit or, if it must stay so,")
            + (open.size() == 1
                ? " give the reason after the =:"
                : " give a reason after each =:"));
    lines.add(
        "  "
            + commands.onSite(
                "classify",
                site,
                each("--waive", open.stream().map(breach -> breach.limit() + "="))));
    return lines;
  }

  private static String[] each(String option, Stream<String> values) {
    return values.flatMap(value -> Stream.of(option, value)).toArray(String[]::new);
  }

  List<String> recite(Site site, StoredEntry stored) {
    List<String> lines =
        new ArrayList<>(explain("Restore what the witness cites, or see what is there now:", site));
    lines.addAll(keep("If the entry is still true", site, stored));
    return lines;
  }

  /** What to add to the expression of a site that a stale entry may belong to. */
  public static String origin(Fate fate) {
    String key = fate.entry().key();
    return switch (fate.type()) {
      case MOVED -> "moved from " + key;
      case CHANGED ->
          fate.sites().stream().allMatch(site -> key.contains(":" + site.id().hash()))
              ? "changed: it gained or lost a twin"
              : "changed from " + fate.entry().entry().map(Entry::expression).orElse(key);
      default -> "perhaps moved from " + key;
    };
  }

  /** What to do about a site with no entry of its own. */
  public List<String> classify(Site site, @Nullable Fate origin) {
    if (origin != null && origin.type() == Fate.Type.MOVED) {
      return followMove();
    }
    List<String> lines = new ArrayList<>();
    Behaviour behaviour = survey.behaviour(site);
    if (behaviour
        .schedule()
        .filter(one -> !one.attempts().isUnknown() || !one.longestWaitMs().isUnknown())
        .isPresent()) {
      lines.add("If it keeps failing: " + RecordedFigures.inWords(behaviour) + ".");
    }
    lines.addAll(
        explain(
            "`"
                + commands.onTree("review")
                + "` asks what limits it. Or see the evidence, and a command that cites it:",
            site));
    if (origin != null && !origin.entry().is(Kind.BACKLOG)) {
      lines.addAll(keep("If the old entry is true of this code too", site, origin.entry()));
    } else {
      lines.add("If it is no retry, give the reason:");
      lines.add("  " + commands.onSite("classify", site, "--kind", "not-a-retry", "--reason", ""));
    }
    if (site.id().twin() > 2 && origin == null) {
      lines.add("Twins are numbered by position: make sure that the others kept their entries.");
    }
    return lines;
  }

  private static String places(List<Site> sites) {
    String shown =
        sites.stream()
            .limit(MOST_PLACES)
            .map(site -> site.path() + ":" + site.line())
            .collect(Collectors.joining(", "));
    int more = sites.size() - MOST_PLACES;
    return more > 0 ? shown + " and " + more + " more" : shown;
  }

  /** One cause may break many, and the first few show it. */
  List<String> brokenWitnesses(Entry entry) {
    Map<Witness, Resolution> resolutions = survey.witnesses().resolveAll(entry.allWitnesses());
    List<String> lines = new ArrayList<>();
    for (Witness witness : entry.allWitnesses().stream().distinct().toList()) {
      if (resolutions.get(witness) instanceof Resolution.Unresolved failure) {
        lines.add("It breaks the witness " + witness.describe() + ": " + failure.message());
      }
    }
    int more = lines.size() - MOST_WITNESSES;
    return more <= 0
        ? lines
        : Stream.concat(
                lines.stream().limit(MOST_WITNESSES), Stream.of("It breaks " + more + " more."))
            .toList();
  }

  /** Why a stale entry has no site, if the scope is the cause. */
  Optional<String> outOfScope(StoredEntry stored, SiteId id) {
    Set<Family> families = survey.scope().families();
    if (stored.entry().filter(e -> families.stream().noneMatch(e.kind()::fits)).isPresent()) {
      return Optional.of(
          "scope.families leaves out the sites of its kind. Remove the entry, or add the family.");
    }
    return survey
        .workspace()
        .tree()
        .find(id.path())
        .filter(file -> file.role() == SourceFile.Role.EXCLUDED)
        .map(file -> "scope.exclude leaves out its file. Remove the entry, or the exclusion.");
  }
}
