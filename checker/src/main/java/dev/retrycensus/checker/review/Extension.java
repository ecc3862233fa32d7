package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.gate.Comparison;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.Recorder;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Wording;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.review.SyncResult.Item;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.Scope;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Internal: what came of extending a backlog.
 *
 * @param recorded sites with an entry, of which more is seen now
 * @param refused sites that may have had an entry: the backlog must not wipe out a review
 */
public record Extension(List<Site> added, List<Item> recorded, List<Item> refused) {
  /** Switches the families on, and puts their and the forms' sites with no entry in the backlog. */
  public static Extension apply(
      Function<Scope, Survey> look,
      RegistryFile file,
      Set<Family> families,
      Set<String> forms,
      LocalDate today) {
    Registry stored = file.read();
    Scope before = stored.scope();
    Scope after = before.plus(families);
    forms.forEach(form -> requireInScope(form, after));
    Survey survey = look.apply(after);
    Recorder.requireCurrent(stored, survey.commands());
    // A new family may bring sites of another: members that cannot be parsed, and calls of its
    // loops.
    Set<Site> brought = new HashSet<>(survey.sites());
    brought.removeIf(
        site -> !Set.of(Form.UNPARSED.label(), Form.CALL.label()).contains(site.form()));
    Survey earlier = after.equals(before) ? survey : look.apply(before);
    earlier.sites().forEach(brought::remove);
    return add(
        survey,
        earlier,
        new Wording(survey, stored.limits(), today),
        file,
        families,
        site ->
            families.contains(site.family())
                || forms.contains(site.form())
                || brought.contains(site));
  }

  /** For people. The lines quote the user's files as they are. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Site site : added) {
      lines.add("added: " + site.path() + ":" + site.line() + ": " + site.expression());
    }
    for (Item item : recorded) {
      lines.add("recorded: " + item.summary() + ": " + String.join("; ", item.details()));
    }
    for (Item item : refused) {
      lines.add("refused: " + item.summary());
      item.details().forEach(detail -> lines.add("  " + detail));
    }
    lines.add(
        "Added "
            + Text.count(added.size(), "site")
            + " to the backlog."
            + (refused.isEmpty() ? "" : " Refused " + refused.size() + " that changed or moved."));
    return lines;
  }

  private static void requireInScope(String label, Scope scope) {
    String labels = Stream.of(Form.values()).map(Form::label).collect(Collectors.joining(", "));
    Family family =
        Form.ofLabel(label)
            .orElseThrow(() -> new NoVerdictException("--form " + label + ": none of " + labels))
            .family();
    if (!scope.families().contains(family)) {
      throw new NoVerdictException(
          "--form " + label + ": its family is off; use --family " + family.label());
    }
  }

  private static Extension add(
      Survey survey,
      Survey earlier,
      Wording wording,
      RegistryFile file,
      Set<Family> families,
      Predicate<Site> wanted) {
    List<Site> added = new ArrayList<>();
    List<Item> recorded = new ArrayList<>();
    List<Item> refused = new ArrayList<>();
    file.update(
        registry -> {
          added.clear();
          recorded.clear();
          refused.clear();
          Drift<Site> drift = survey.drift(Respelling.of(registry, survey).registry());
          Lineage lineage = survey.lineage(drift);
          Registry.Editor editor = registry.edit().scope(registry.scope().plus(families));
          Recorder recorder = new Recorder(survey);
          // A review of a delay stands for the loop that is now found around it.
          for (Drift.Match<Site> match : drift.matched()) {
            match
                .entry()
                .entry()
                .filter(
                    entry ->
                        match.entry().problems().isEmpty()
                            && registry.find(match.site().id()).isPresent())
                .flatMap(entry -> recorder.widened(entry, match.site(), wanted))
                .ifPresent(entry -> editor.put(match.site().id(), entry));
          }
          recorded.addAll(recordAnew(survey, earlier, editor));
          Set<Site> open = Set.copyOf(survey.retries().unclassified(survey.drift(editor.build())));
          for (Site site :
              drift.unclassified().stream().filter(open::contains).filter(wanted).toList()) {
            Fate origin = lineage.originOf(site).orElse(null);
            if (origin == null) {
              editor.put(site.id(), recorder.recorded(Entry.backlog(site.expression()), site));
              added.add(site);
            } else {
              String place = site.path() + ":" + site.line();
              refused.add(
                  new Item(
                      place + ": " + site.expression() + " (" + Wording.origin(origin) + ")",
                      wording.classify(site, origin)));
            }
          }
          return editor.build();
        });
    return new Extension(List.copyOf(added), List.copyOf(recorded), List.copyOf(refused));
  }

  /**
   * A new family shows more of the same code, such as a loop around a client. That is no change, so
   * an entry that passed without the family goes on passing.
   */
  private static List<Item> recordAnew(Survey survey, Survey earlier, Registry.Editor editor) {
    List<Item> recorded = new ArrayList<>();
    Set<Site> known = Set.copyOf(earlier.sites());
    for (Drift.Match<Site> match : survey.drift(editor.build()).matched()) {
      Site site = match.site();
      Entry entry = match.entry().entry().orElse(null);
      if (entry != null && match.entry().problems().isEmpty() && known.contains(site)) {
        Comparison now = Comparison.of(entry, site, survey);
        if (!now.passes() && Comparison.of(entry, site, earlier).passes()) {
          editor.put(site.id(), new Recorder(survey).refreshed(entry, site));
          recorded.add(new Item(site.path() + ":" + site.line(), now.facts()));
        }
      }
    }
    return recorded;
  }
}
