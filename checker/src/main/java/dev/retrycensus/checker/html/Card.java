package dev.retrycensus.checker.html;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Risk;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.gate.Breaches;
import dev.retrycensus.checker.gate.CountedSite;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.LimitTally;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.checker.report.AdviceText;
import dev.retrycensus.checker.report.ScheduleText;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.SiteId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One site on the page. The templates call what is not private here.
 *
 * @param prefix the root with a slash, if the page has several
 * @param counted null for a part, which no count includes
 * @param formerId the key of its entry, if that is no longer the site's id
 * @param entry for a site that changed or moved, the stale one
 * @param changes empty unless it differs from its entry's record
 */
record Card(
    Listing row,
    String prefix,
    @Nullable CountedSite counted,
    @Nullable String formerId,
    @Nullable Entry entry,
    List<Finding> findings,
    List<Note> notes,
    Breaches breaches,
    List<BeforeAndAfter> changes,
    List<Step> steps,
    List<Claim> claims,
    List<CodeLines.Line> excerpt,
    Drawings drawings) {

  /** {@code mark} is as {@link Breaches#mark} gives it. */
  record Measured(Column column, Cell cell, String mark, String aside) {}

  record CautionTag(Caution.Kind kind, String mark) {}

  /** A link to the card of another site. */
  record Related(String symbol, Anchor anchor) {}

  Site site() {
    return row.site();
  }

  Standing standing() {
    return row.standing();
  }

  Behaviour behaviour() {
    return row.behaviour();
  }

  Anchor anchor() {
    return new Anchor(prefix + site().id());
  }

  @Nullable Risk risk() {
    return row.risk().orElse(null);
  }

  boolean isRanked() {
    return row.risk().filter(risk -> risk.level() != Risk.Level.UNRANKED).isPresent();
  }

  /** Null where the figures and the cautions say all that there is. */
  @Nullable Risk alarm() {
    return row.risk().filter(risk -> risk.level().compareTo(Risk.Level.CAUTION) < 0).orElse(null);
  }

  String usualRepair() {
    return row.risk().flatMap(Risk::repair).orElse("");
  }

  boolean isCounted() {
    return counted != null;
  }

  boolean isIn(LimitTally.Count count) {
    return counted != null && counted.isIn(count);
  }

  /** Whether an entry of its own fails. */
  boolean fails() {
    return holder() == null
        && (standing() == Standing.FAILING || (entry != null && !findings.isEmpty()));
  }

  /** The part whose entry stands for it. */
  @Nullable Related holder() {
    return counted == null || counted.holder().equals(site())
        ? null
        : related(counted.holder().id());
  }

  List<Related> partOf() {
    return row.partOf().stream().map(this::related).toList();
  }

  private Related related(SiteId id) {
    return new Related(id.symbol(), new Anchor(prefix + id));
  }

  List<Finding.Type> findingTypes() {
    return findings.stream()
        .map(Finding::type)
        .filter(type -> type != Finding.Type.UNCLASSIFIED)
        .distinct()
        .toList();
  }

  /** What it repeats and after which failures, with its layers and timeouts. */
  String repeats() {
    return Stream.of(
            ScheduleText.repeats(behaviour().operation()),
            ScheduleText.layers(behaviour().layering()))
        .flatMap(Optional::stream)
        .collect(Collectors.joining("; "));
  }

  List<String> symbolPieces() {
    return CodeLines.pieces(site().symbol());
  }

  String fileName() {
    return site().path().substring(site().path().lastIndexOf('/') + 1);
  }

  boolean mayRetry() {
    return standing() != Standing.NOT_A_RETRY;
  }

  @Nullable Lifetime lifetime() {
    return entry == null ? null : entry.lifetime();
  }

  boolean persisted() {
    return lifetime() == Lifetime.PERSISTED;
  }

  /** None while the entry fails, so that no table or filter counts a bound that may be gone. */
  List<Carrier> carriers() {
    return entry == null || !standing().isReviewed()
        ? List.of()
        : entry.bounds().stream().map(Bound::carrier).distinct().sorted().toList();
  }

  /** None while the entry fails. */
  Replay.@Nullable Basis basis() {
    Replay replay = entry == null || !standing().isReviewed() ? null : entry.replay();
    return replay == null ? null : replay.basis();
  }

  List<Flag> flags() {
    return Stream.of(Flag.values()).filter(flag -> flag.isOn(this)).toList();
  }

  /** None for a look-alike, which has no attempts to be unknown, and for a use of Retry-After. */
  @Nullable Schedule schedule() {
    return mayRetry() ? behaviour().schedule().orElse(null) : null;
  }

  List<Measured> figures() {
    Schedule schedule = schedule();
    return schedule == null
        ? List.of()
        : Stream.of(Column.values())
            .map(
                column ->
                    new Measured(
                        column,
                        column.of(schedule),
                        breaches.mark(column.limitKey()),
                        column == Column.ATTEMPTS ? calls() : ""))
            .toList();
  }

  /** Only where the layers multiply. */
  private String calls() {
    Chain chain = drawings.chain();
    Layering layering = behaviour().layering();
    return chain == null
            || layering
                .orAtLeast(layering.calls(), Layering.CALLS)
                .equals(layering.layers().get(0).attempts())
        ? ""
        : chain.calls();
  }

  @Nullable String summary() {
    return mayRetry() ? ScheduleText.summary(behaviour()).orElse(null) : null;
  }

  List<CautionTag> cautionTags() {
    return behaviour().cautions().stream()
        .map(caution -> new CautionTag(caution.kind(), breaches.mark(caution.kind().label())))
        .distinct()
        .toList();
  }

  /** Code that could not be followed has no caution, which is not the same as none. */
  Cell cautionCount() {
    int count = cautionTags().size();
    boolean followed =
        behaviour().written().isPresent()
            || !probes().isEmpty()
            || figures().stream().anyMatch(figure -> !figure.cell().unknown());
    if (count > 0) {
      return new Cell(Text.count(count, "caution"), (double) count);
    }
    return followed ? new Cell("none seen", 0.0) : Cell.UNKNOWN;
  }

  /** Those that no finding states, as in the backlog. */
  List<Breach> unreportedBreaches() {
    return findings.stream().anyMatch(finding -> finding.type() == Finding.Type.OVER_LIMIT)
        ? List.of()
        : breaches.open();
  }

  /** Why figures or probes are unknown. */
  List<String> lacks() {
    Schedule schedule = schedule();
    return schedule != null
        ? schedule.lacks()
        : behaviour().advice().map(Advice::lacks).orElse(List.of());
  }

  List<String> cases() {
    Schedule schedule = schedule();
    return schedule == null
        ? List.of()
        : schedule.cases().stream()
            .map(one -> one.name() + ": " + ScheduleText.summary(one.schedule()))
            .toList();
  }

  List<AdviceText.Line> probes() {
    return behaviour().advice().map(AdviceText::table).orElse(List.of());
  }

  boolean hasUnknownProbe() {
    return behaviour().advice().filter(advice -> advice.use() != Advice.Use.NO_WAIT).stream()
        .flatMap(advice -> advice.rows().stream())
        .anyMatch(row -> row.outcome() == Advice.Outcome.UNKNOWN);
  }

  String accepted() {
    return entry == null
        ? ""
        : String.join(", ", entry.accepts().stream().map(Labelled::label).toList());
  }
}
