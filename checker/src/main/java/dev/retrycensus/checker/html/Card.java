package dev.retrycensus.checker.html;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.gate.Finding;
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
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One site on the page. The templates call what is not private here.
 *
 * @param formerId the key of its entry, if that is no longer the site's id
 * @param entry for a site that changed or moved, the stale one
 * @param changes empty unless it differs from its entry's record
 */
record Card(
    Site site,
    @Nullable String formerId,
    Standing standing,
    @Nullable Entry entry,
    List<Finding> findings,
    List<Note> notes,
    Behaviour behaviour,
    Breaches breaches,
    List<BeforeAndAfter> changes,
    List<Step> steps,
    List<Claim> claims,
    List<CodeLines.Line> excerpt,
    @Nullable Chart chart) {

  /** {@code mark} is as {@link Breaches#mark} gives it. */
  record Measured(Column column, Cell cell, String mark) {}

  record CautionTag(Caution.Kind kind, String mark) {}

  /** The fragment of a link to this card. The browser decodes it to the site's id. */
  String fragment() {
    return URLEncoder.encode(site.id().toString(), StandardCharsets.UTF_8).replace("+", "%20");
  }

  String fileName() {
    return site.path().substring(site.path().lastIndexOf('/') + 1);
  }

  boolean mayRetry() {
    return standing != Standing.NOT_A_RETRY;
  }

  @Nullable Lifetime lifetime() {
    return entry == null ? null : entry.lifetime();
  }

  boolean persisted() {
    return lifetime() == Lifetime.PERSISTED;
  }

  /** None while the entry fails, so that no table or filter counts a bound that may be gone. */
  List<Carrier> carriers() {
    return entry == null || standing == Standing.FAILING
        ? List.of()
        : entry.bounds().stream().map(Bound::carrier).distinct().sorted().toList();
  }

  /** None while the entry fails. */
  Replay.@Nullable Basis basis() {
    Replay replay = entry == null || standing == Standing.FAILING ? null : entry.replay();
    return replay == null ? null : replay.basis();
  }

  List<Flag> flags() {
    return Stream.of(Flag.values()).filter(flag -> flag.isOn(this)).toList();
  }

  /** None for a look-alike, which has no attempts to be unknown, and for a use of Retry-After. */
  @Nullable Schedule schedule() {
    return mayRetry() ? behaviour.schedule().orElse(null) : null;
  }

  List<Measured> figures() {
    Schedule schedule = schedule();
    return schedule == null
        ? List.of()
        : Stream.of(Column.values())
            .map(
                column ->
                    new Measured(column, column.of(schedule), breaches.mark(column.limitKey())))
            .toList();
  }

  @Nullable String summary() {
    return mayRetry() ? ScheduleText.summary(behaviour).orElse(null) : null;
  }

  List<CautionTag> cautionTags() {
    return behaviour.cautions().stream()
        .map(caution -> new CautionTag(caution.kind(), breaches.mark(caution.kind().label())))
        .distinct()
        .toList();
  }

  /** Code that could not be followed has no caution, which is not the same as none. */
  Cell cautionCount() {
    int count = cautionTags().size();
    boolean followed =
        behaviour.written().isPresent()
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
        : behaviour.advice().map(Advice::lacks).orElse(List.of());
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
    return behaviour.advice().map(AdviceText::table).orElse(List.of());
  }

  boolean hasUnknownProbe() {
    return behaviour.advice().filter(advice -> advice.use() != Advice.Use.NO_WAIT).stream()
        .flatMap(advice -> advice.rows().stream())
        .anyMatch(row -> row.outcome() == Advice.Outcome.UNKNOWN);
  }

  String accepted() {
    return entry == null
        ? ""
        : String.join(", ", entry.accepts().stream().map(Labelled::label).toList());
  }
}
