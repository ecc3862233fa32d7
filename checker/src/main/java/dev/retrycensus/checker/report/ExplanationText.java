package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Grounds;
import dev.retrycensus.checker.explain.Terms;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.registry.Witness;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Internal: an explanation for a terminal. */
public final class ExplanationText {
  private static final int WIDTH = 120;

  private final Explanation explanation;
  private final List<String> lines = new ArrayList<>();

  private ExplanationText(Explanation explanation) {
    this.explanation = explanation;
  }

  /** The evidence alone. Leaves {@code out} open. */
  public static void write(Explanation explanation, Writer out) throws IOException {
    write(explanation, List.of(), out);
  }

  /** The code, what it does and what limits it: enough to confirm. Leaves {@code out} open. */
  public static void writeBrief(Explanation explanation, Writer out) throws IOException {
    ExplanationText text = new ExplanationText(explanation);
    text.heading();
    text.lines.add("");
    text.context();
    text.behaviour(explanation.code().behaviour());
    text.claims();
    text.writeTo(out);
  }

  /** The evidence, then the commands. Leaves {@code out} open. */
  public static void write(Explanation explanation, List<ClassifyOffer.Offer> offers, Writer out)
      throws IOException {
    ExplanationText text = new ExplanationText(explanation);
    text.evidence();
    for (ClassifyOffer.Offer offer : offers) {
      text.lines.add("");
      text.wrapped(offer.condition() + ":");
      text.lines.add("  " + offer.command());
    }
    text.writeTo(out);
  }

  private void writeTo(Writer out) throws IOException {
    for (String line : lines) {
      out.write(Text.printable(line.replace("\t", "    ").stripTrailing()) + "\n");
    }
    out.flush();
  }

  private void evidence() {
    Site site = explanation.site();
    heading();
    behaviour(explanation.code().behaviour());
    claims();
    lines.add("");
    context();
    Explanation.Involved involved = explanation.involved();
    section("Layers", ScheduleText.tree(explanation.code().behaviour().layering()));
    section("It is a part of", involved.partOf().stream().map(this::describe).toList());
    section("Its parts", involved.parts().stream().map(this::describe).toList());
    section(
        "Its uses", involved.uses().stream().map(use -> place(use.path(), use.line())).toList());
    explanation.code().behaviour().schedule().ifPresent(this::grounds);
    explanation.code().behaviour().advice().ifPresent(this::probes);
    for (Fact.Topic topic : Fact.Topic.values()) {
      section(
          heading(topic),
          explanation.facts().stream()
              .filter(fact -> fact.topic() == topic)
              .map(this::describe)
              .toList());
    }
    String suggestion =
        explanation
            .lifetime()
            .map(one -> "it " + Terms.of(one) + " (" + one.label() + ")")
            .orElse("not known");
    if (!site.form().equals(Form.WRITE.label())) {
      section(
          "How long the count lives",
          List.of(suggestion + ": " + explanation.suggestion().reason()));
      section("Candidate bounds", candidates());
    }
    explanation
        .code()
        .forecast()
        .ifPresent(forecast -> section("Forecast", ForecastText.lines(forecast)));
    section(
        "Tests that mention it",
        explanation.tests().stream().map(test -> test.witness().ref()).toList());
    section(
        "In the registry",
        List.of(site.id().toString(), "family " + site.family().label() + ", form " + site.form()));
  }

  private void heading() {
    Site site = explanation.site();
    lines.add(
        "%s:%s:%s: %s"
            .formatted(site.path(), site.line(), site.column(), Text.shortened(site.expression())));
  }

  private void claims() {
    lines.add("");
    Site retry = explanation.forReview().site();
    if (!retry.equals(explanation.site())) {
      lines.add(
          "It serves the retry at "
              + place(retry.path(), retry.line())
              + ", of which this is true:");
    }
    Grounds.of(explanation).forEach(this::wrapped);
  }

  /** For sentences. Code and commands stay on one line, so that they can be copied. */
  private void wrapped(String text) {
    String rest = text;
    for (int at = rest.lastIndexOf(' ', WIDTH);
        rest.length() > WIDTH && at > 0;
        at = rest.lastIndexOf(' ', WIDTH)) {
      lines.add(rest.substring(0, at));
      rest = rest.substring(at + 1);
    }
    lines.add(rest);
  }

  private void behaviour(Behaviour behaviour) {
    ScheduleText.summary(behaviour).ifPresent(summary -> lines.addAll(List.of("", summary)));
    ScheduleText.repeats(behaviour.operation()).ifPresent(lines::add);
    ScheduleText.layers(behaviour.layering()).ifPresent(lines::add);
    for (Caution caution : behaviour.cautions()) {
      lines.add(
          "  "
              + caution.kind().label()
              + ", "
              + place(caution.path(), caution.line())
              + ": "
              + Text.shortened(caution.text()));
    }
  }

  private void grounds(Schedule schedule) {
    section(
        "Case by case",
        schedule.cases().stream()
            .map(one -> one.name() + ": " + ScheduleText.summary(one.schedule()))
            .toList());
    section(
        "The figures rest on",
        schedule.restsOn().stream()
            .map(input -> place(input.path(), input.line()) + ": " + Text.shortened(input.text()))
            .toList());
    section("The figures lack", schedule.lacks());
    section("What is known of them", ScheduleText.partlyKnown(schedule));
  }

  private void probes(Advice advice) {
    List<AdviceText.Line> table = AdviceText.table(advice);
    section(
        "With each Retry-After",
        Stream.concat(
                table.stream()
                    .limit(1)
                    .map(any -> new AdviceText.Line("Header", "This code", "The model")),
                table.stream())
            .map(line -> "%-20s %-23s %s".formatted(line.header(), line.code(), line.model()))
            .toList());
    section(table.isEmpty() ? "No probe was followed" : "The probes lack", advice.lacks());
  }

  private void context() {
    List<Explanation.Line> context = explanation.context();
    int indent =
        context.stream()
            .map(Explanation.Line::text)
            .filter(text -> !text.isBlank())
            .mapToInt(text -> text.length() - text.stripLeading().length())
            .min()
            .orElse(0);
    for (Explanation.Line line : context) {
      String mark = line.number() == explanation.site().line() ? ">" : " ";
      String text = line.text().isBlank() ? "" : line.text().substring(indent);
      lines.add("%s %5s | %s".formatted(mark, line.number(), Text.shortened(text)));
    }
  }

  private List<String> candidates() {
    List<String> shown = new ArrayList<>();
    for (CandidateBound candidate : explanation.candidates()) {
      String doubt = candidate.byNameAlone() ? " [matched by name alone]" : "";
      shown.add(
          explanation.numberOf(candidate)
              + ". "
              + candidate.carrier().label()
              + ": "
              + candidate.reason()
              + doubt);
      for (Citation citation : candidate.citations()) {
        Witness witness = citation.witness();
        String code = Objects.requireNonNullElse(witness.code(), witness.ref());
        shown.add("   " + place(citation.path(), citation.line()) + ": " + Text.shortened(code));
      }
      for (CandidateBound.Constant constant : candidate.constants()) {
        Citation declared = constant.declaration();
        shown.add(
            "   "
                + place(declared.path(), declared.line())
                + ": "
                + constant.name()
                + " is "
                + Text.shortened(constant.value()));
      }
      if (candidate.when() != null) {
        shown.add("   only when " + Text.shortened(candidate.when()));
      }
    }
    return shown.isEmpty()
        ? List.of("none found; a bound may lie further away than explain looks")
        : shown;
  }

  private String describe(Site other) {
    return place(other.path(), other.line()) + ": " + Text.shortened(other.expression());
  }

  private String describe(Fact fact) {
    String code = fact.code().isEmpty() ? "" : ": " + Text.shortened(fact.code());
    return place(fact.path(), fact.line()) + ": " + fact.text() + code;
  }

  private String place(String path, int line) {
    return (path.equals(explanation.site().path()) ? "line " : path + ":") + line;
  }

  private void section(String heading, List<String> body) {
    if (!body.isEmpty()) {
      lines.add("");
      lines.add(heading);
      body.forEach(line -> lines.add("  " + line));
    }
  }

  private static String heading(Fact.Topic topic) {
    return switch (topic) {
      case USE -> "Where the result goes";
      case COUNTER -> "Counter";
      case LIMIT -> "Where the limits come from";
      case RETRIED -> "What is retried";
      case EXIT -> "Exits";
      case INTERRUPT -> "Interrupts and cancellation";
      case IDEMPOTENCY_KEY -> "Idempotency key";
      case DEADLINE -> "Deadline";
      case CAUTION -> "Take care";
    };
  }
}
