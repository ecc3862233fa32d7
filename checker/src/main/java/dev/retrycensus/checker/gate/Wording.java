package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Internal: says what became of an entry's site and what to run, alike in every command. */
public final class Wording {
  private static final int MOST_PLACES = 3;

  private final Invocation commands;

  public Wording(Invocation commands) {
    this.commands = commands;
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

  List<String> renew(Site site) {
    return List.of(
        "If it has a bound by now, classify it:",
        "  " + commands.onSite("explain", site),
        "Or accept the risk for longer:",
        "  " + commands.onSite("classify", site, "--keep", "--until", "YYYY-MM-DD"));
  }

  /** What to do about a site that does something else than was reviewed. */
  public List<String> rereview(Site site, Kind kind) {
    return (kind != Kind.BACKLOG && kind != Kind.NOT_A_RETRY)
        ? List.of(
            "To see what it does now:",
            "  " + commands.onSite("explain", site),
            "If that is meant, and the entry is still true:",
            "  " + commands.onSite("classify", site, "--keep"))
        : List.of("Undo the change, or review the site:", "  " + commands.onSite("explain", site));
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

  List<String> recite(Site site) {
    return List.of(
        "Restore what the witness cites or, if the entry is still true, cite what is there now:",
        "  " + commands.onSite("explain", site));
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
    lines.add("To see the evidence, and a classify command that cites it:");
    lines.add("  " + commands.onSite("explain", site));
    if (origin != null && !origin.entry().is(Kind.BACKLOG)) {
      lines.add("If the old entry is true of this code too:");
      lines.add("  " + commands.onSite("classify", site, "--keep"));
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
}
