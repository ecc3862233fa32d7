package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.review.AsProposed;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = "Write the entry of a site, once its witnesses are seen to resolve.",
    customSynopsis = "retry-census classify SITE... [OPTION]...",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census classify Feed.java:16 --lifetime process-local --candidate 1",
      "  retry-census classify Backoff.delayFor --lifetime in-cycle \\",
      "      --bound max-attempts --witness Outbox.java:22 --witness shop.properties:1",
      "  retry-census classify Payments.charge --lifetime in-cycle --candidate 1 \\",
      "      --replay idempotency-key --witness 19",
      "  retry-census classify Fade.ease Fade.bounce --kind not-a-retry --reason 'Easing curves.'",
      "  retry-census classify Sync.java:40 --kind accepted-risk --reason 'No cap yet.' \\",
      "      --ticket SHOP-212 --until 2031-03-31",
      "  retry-census classify Feed.java:16 Outbox.java:22 --as-proposed",
      "  retry-census classify Feed.java:16 --keep",
      "  retry-census classify Feed.java:16 --assume maxRetries=5",
      "  retry-census classify Feed.java:16 --waive attempts='It reconnects until shutdown.'",
      "%nA --witness belongs to the --bound, --candidate or --replay before it, or else to the entry.",
      "The constants that it names are pinned. Where an entry needs witnesses of its own and none is",
      "given, each site's own code is cited."
    })
@SuppressWarnings("UnusedVariable") // Claims reads the repeatable options from picocli, in order.
final class ClassifyCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "SITE",
      arity = "1..*",
      description = "An id, a unique part of one, or path:line.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description =
          "retry-growth, retry-after, retry-loop, not-a-retry or accepted-risk. With a bound, it"
              + " follows from the site.")
  private @Nullable Kind kind;

  @Option(
      names = "--lifetime",
      paramLabel = "LIFETIME",
      description = "Of the counter: in-cycle, process-local, persisted or caller-defined.")
  private @Nullable Lifetime lifetime;

  @Option(names = "--candidate", paramLabel = "N", description = "A bound, as explain numbers it.")
  private List<Integer> candidates = new ArrayList<>();

  @Option(
      names = "--bound",
      paramLabel = "CARRIER",
      description = "A bound: max-delay, max-attempts, max-window, terminal-state or caller.")
  private List<Carrier> carriers = new ArrayList<>();

  @Option(
      names = "--when",
      paramLabel = "TEXT",
      description = "When the bound before it holds; empty for always.")
  private List<String> conditions = new ArrayList<>();

  @Option(
      names = "--replay",
      paramLabel = "BASIS",
      description =
          "Why a repeat does no harm: read-only, idempotent, idempotency-key,"
              + " not-dispatched, readback or caller.")
  private List<Replay.Basis> bases = new ArrayList<>();

  @Option(
      names = "--witness",
      paramLabel = "REF",
      description =
          "File:LINE, a LINE of the site's file, Type.member or path#Type.member; or `site`, for"
              + " the site's own code.")
  private List<String> refs = new ArrayList<>();

  @Option(
      names = "--code",
      paramLabel = "TEXT",
      description = "The code to cite in the --witness before it, or else in the site's member.")
  private List<String> codes = new ArrayList<>();

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "How often that code occurs (default: as often as it does now).")
  private List<Integer> counts = new ArrayList<>();

  @Option(
      names = "--accepts",
      paramLabel = "FORMAT",
      split = ",",
      description = "What a reader of Retry-After understands: seconds, date or both.")
  private List<HeaderFormat> accepts = new ArrayList<>();

  @Option(names = "--reason", paramLabel = "TEXT", description = "For a look-alike or a risk.")
  private @Nullable String reason;

  @Option(names = "--ticket", paramLabel = "TEXT", description = "Where a risk is tracked.")
  private @Nullable String ticket;

  @Option(
      names = "--until",
      paramLabel = "YYYY-MM-DD",
      description = "The last day on which a risk passes.")
  private @Nullable LocalDate until;

  @Option(
      names = "--note",
      paramLabel = "TEXT",
      description =
          "For the next reader. An earlier note stays unless this replaces or empties it.")
  private @Nullable String note;

  @Option(
      names = "--waive",
      paramLabel = "LIMIT=REASON",
      description =
          "Let the site exceed this limit, or have this caution, until its figure gets worse.")
  private Map<String, String> waivers = new LinkedHashMap<>();

  @Option(
      names = "--assume",
      paramLabel = "NAME=VALUE",
      description =
          "Supply a value that the code lacks, for the limits: 60, 1.5, 500ms, true. An empty one goes.")
  private Map<String, String> assumptions = new LinkedHashMap<>();

  @Option(
      names = "--like",
      paramLabel = "ID",
      description = "Start from another site's entry. Other options replace parts of it.")
  private @Nullable String like;

  @Option(
      names = "--keep",
      description = "Start from the site's entry, or from the one it had before it changed.")
  private boolean keep;

  @Option(
      names = "--as-proposed",
      description =
          "Take each site's own proposal. A site with a review, a caution or a blank, or over a limit, is listed and skipped.")
  private boolean asProposed;

  @Option(names = "--root", paramLabel = "ROOT", description = "The tree to read (default: .).")
  private Path root = Path.of(".");

  @Mixin private TreeOptions tree;

  ClassifyCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (keep && like != null) {
      throw new NoVerdictException("--keep and --like both say where to start; give one");
    }
    if (asProposed) {
      requireNoClaims();
    }
    new Reviews(tree.forRoot(root, terminal)).withClassifier(this::classify);
    return ExitCode.CLEAN;
  }

  private void requireNoClaims() {
    CommandSpec command = Objects.requireNonNull(spec);
    for (OptionSpec given : command.commandLine().getParseResult().matchedOptions()) {
      String name = given.longestName();
      boolean namesTheTree =
          name.equals("--root")
              || command.mixins().values().stream()
                  .anyMatch(mixin -> mixin.findOption(name) != null);
      if (!namesTheTree && !name.equals("--as-proposed")) {
        throw new NoVerdictException(
            "--as-proposed takes the whole entry from the proposal; leave out " + name);
      }
    }
  }

  private void classify(Classifier classifier) {
    List<Site> sites = names.stream().map(classifier::select).distinct().toList();
    ReviewText text = new ReviewText(terminal.out());
    if (asProposed) {
      text.saveProposals(
          sites.stream().map(site -> AsProposed.of(site, classifier)).toList(), classifier);
      text.remaining(classifier);
      return;
    }
    if (sites.size() > 1 && !candidates.isEmpty()) {
      throw new NoVerdictException(
          "--candidate takes one site, since each has its own numbers; --as-proposed takes many");
    }
    Map<Site, Entry> entries = new LinkedHashMap<>();
    sites.forEach(site -> entries.put(site, classifier.complete(answer(classifier, site), site)));

    text.save(entries, keep, classifier);
    text.remaining(classifier);
  }

  private Entry answer(Classifier classifier, Site site) {
    Entry.Builder entry = start(classifier, site);
    Optional.ofNullable(lifetime).ifPresent(entry::lifetime);
    Optional.ofNullable(reason).ifPresent(entry::reason);
    Optional.ofNullable(ticket).ifPresent(entry::ticket);
    Optional.ofNullable(until).ifPresent(entry::until);
    Optional.ofNullable(note).ifPresent(entry::note);
    if (!accepts.isEmpty()) {
      entry.accepts(accepts.stream().distinct().sorted().toList());
    }
    Claims.apply(
        Objects.requireNonNull(spec).commandLine().getParseResult().matchedArgs(),
        classifier,
        site,
        entry);
    return classifier.waive(classifier.assume(entry.build(), site, assumptions), site, waivers);
  }

  private Entry.Builder start(Classifier classifier, Site site) {
    String place = site.path() + ":" + site.line() + ": ";
    if (!keep && like == null) {
      if (kind == null && candidates.isEmpty() && carriers.isEmpty()) {
        if (!waivers.isEmpty() || !assumptions.isEmpty()) {
          return classifier.unchanged(site).toBuilder();
        }
        throw new NoVerdictException(
            place + "give --kind, a bound, --like or --keep; `retry-census explain` suggests one");
      }
      return Entry.of(kind == null ? Kind.forRetryIn(site.family()) : kind);
    }
    Entry start =
        like != null
            ? classifier.like(like, site)
            : classifier
                .draft(site)
                .orElseThrow(() -> new NoVerdictException(place + "no earlier review to keep"));
    if (kind != null && kind != start.kind()) {
      throw new NoVerdictException(
          place + "the entry to start from is " + start.kind().label() + ", not " + kind.label());
    }
    return start.toBuilder();
  }
}
