package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;
import static dev.retrycensus.checker.oracle.JavaText.lines;

import java.util.List;

/** The statements that declare {@code delay}: how it grows, who computes it, and its cap. */
final class Delays {
  /** Where the delay comes from. */
  private enum Delay {
    FORMULA,
    RECURRENCE,
    TABLE,
    HELPER,
    IMPLEMENTATIONS,
    FUNCTION,
    TEMPLATE_METHOD
  }

  private enum Formula {
    FIXED,
    SHIFT,
    POWER,
    LINEAR,
    SQUARE,
    STEPS
  }

  private enum Recurrence {
    MULTIPLIES,
    ADDS,
    FIBONACCI,
    ATOMIC,
    RESET_IN_WARN
  }

  private enum Cap {
    NONE,
    MIN,
    IF,
    CONDITIONAL,
    HELPER,
    CLAMP,
    DURATION
  }

  private final Draft draft;
  private final Choices choices;
  private final Values values;
  private final Names names;
  private final Scale scale;
  private final String type;
  private final List<Variable> state;

  /** Adds the variables that a delay needs to {@code state}. */
  Delays(Draft draft, Values values, Names names, Scale scale, List<Variable> state) {
    this.draft = draft;
    this.choices = draft.choices();
    this.values = values;
    this.names = names;
    this.scale = scale;
    this.type = scale.type();
    this.state = state;
  }

  /** Takes the next of the {@code delays} whose end is the limit. */
  String next(Limit.Ending ending) {
    return capped(
        ending == Limit.Ending.DELAY_ITERATOR
            ? "delays.next()"
            : choices.oneOf("delays.poll()", "delays.removeFirst()", "delays.pollLast()"));
  }

  String draw(Counter counter) {
    String attempt = counter.read();
    String signature = type + " delayFor(int tries)";
    return switch (choices.pick(Delay.FORMULA, Delay.FORMULA, Delay.RECURRENCE, Delay.TABLE)) {
      case FORMULA -> {
        boolean lessOne = counter.first() == 1 && counter.aside().isEmpty() && choices.oneIn(2);
        yield capped(formula(base(), lessOne ? "(" + attempt + " - 1)" : attempt));
      }
      case RECURRENCE -> recurrence(base());
      case TABLE -> capped(table(attempt));
      case HELPER -> {
        String header = "static %1$s grown(%1$s unit, int tries)".formatted(type);
        String home =
            draft.helper("Numbers", block(header, "return " + formula("unit", "tries") + ";"));
        yield capped("%s.grown(%s, %s)".formatted(home, base(), attempt));
      }
      case IMPLEMENTATIONS -> {
        draft.declare("Pacing", "interface Pacing");
        draft.add("Pacing", signature + ";");
        Parameter pacing =
            Parameter.drawn("Pacing", "pacing", draft, caller -> implementation(caller, signature));
        yield capped(values.given(pacing) + ".delayFor(" + attempt + ")");
      }
      case FUNCTION -> {
        String function = type.equals("int") ? "IntUnaryOperator" : "IntToLongFunction";
        Parameter pacing =
            Parameter.drawn(function, "pacing", draft, caller -> function(caller, signature));
        yield capped(
            "%s.applyAs%s(%s)"
                .formatted(values.given(pacing), JavaText.capitalized(type), attempt));
      }
      case TEMPLATE_METHOD -> {
        values.host().overridable(signature, caller -> ownFormula());
        yield capped("delayFor(" + attempt + ")");
      }
    };
  }

  private String base() {
    return values.number(type, names.base(), () -> scale.base(choices));
  }

  private String formula(String base, String attempt) {
    String template =
        switch (choices.pick(Formula.SHIFT, Formula.POWER, Formula.LINEAR)) {
          case FIXED -> "%1$s";
          case SHIFT ->
              choices.oneOf(
                  "%1$s << %2$s",
                  type.equals("long") ? "%1$s * (1L << %2$s)" : "%1$s * (1 << %2$s)",
                  "%1$s << Math.min(%2$s, 6)");
          case POWER ->
              choices.oneOf(
                  "(%3$s) (%1$s * Math.pow(%4$s, %2$s))", "%1$s * (%3$s) Math.pow(%4$s, %2$s)");
          case LINEAR -> choices.oneOf("%1$s * %2$s", "%1$s * (%2$s + 1)");
          case SQUARE -> "%1$s * %2$s * %2$s";
          case STEPS ->
              choices.oneOf(
                  "(%2$s < 3 ? %1$s : 10 * %1$s)",
                  "(switch (%2$s) { case 0 -> 0; case 1, 2 -> %1$s; default -> 8 * %1$s; })");
        };
    return template.formatted(base, attempt, type, choices.oneOf("2", "1.5", "3"));
  }

  /** A formula of {@code tries} that one caller has to itself. */
  private String ownFormula() {
    return formula(scale.base(choices) + (type.equals("long") ? "L" : ""), "tries");
  }

  private String implementation(String caller, String signature) {
    String method = block("@Override\npublic " + signature, "return " + ownFormula() + ";");
    if (choices.oneIn(3)) {
      return block("new Pacing()", method);
    }
    String name = caller + "Pacing";
    draft.declare(name, "class " + name + " implements Pacing");
    draft.reserve(name, caller);
    draft.add(name, method);
    return "new " + name + "()";
  }

  private String function(String caller, String signature) {
    if (choices.oneIn(2)) {
      return "tries -> " + ownFormula();
    }
    draft.add(caller, block("static " + signature, "return " + ownFormula() + ";"));
    return caller + "::delayFor";
  }

  private String table(String attempt) {
    String entries = scale.inSeconds() ? "1, 5, 30, 120" : "100, 250, 1_000, 15_000";
    values.host().add("private static final %s[] DELAYS = {%s};".formatted(type, entries));
    return choices
        .oneOf(
            "DELAYS[Math.min(%s, DELAYS.length - 1)]",
            "DELAYS[%1$s < DELAYS.length ? %1$s : DELAYS.length - 1]")
        .formatted(attempt);
  }

  private String recurrence(String base) {
    return switch (choices.pick(Recurrence.MULTIPLIES, Recurrence.ADDS, Recurrence.FIBONACCI)) {
      case MULTIPLIES ->
          stepped(
              base,
              choices.oneOf(
                  "backoff *= 2;",
                  "backoff = delay * 3;",
                  "backoff = (" + type + ") (delay * 1.5);"));
      case ADDS -> stepped(base, "backoff += " + base + ";");
      case FIBONACCI -> {
        state.add(new Variable(type, "previousDelay", "0"));
        yield stepped(
            base,
            type + " ahead = previousDelay + backoff;\npreviousDelay = backoff;\nbackoff = ahead;");
      }
      case ATOMIC -> {
        String atomic = type.equals("int") ? "AtomicInteger" : "AtomicLong";
        state.add(new Variable(atomic, "backoff", "new " + atomic + "(" + base + ")"));
        yield lines(
            capped("backoff.get()"),
            choices.oneOf("backoff.set(delay * 2);", "backoff.updateAndGet(x -> x * 2);"));
      }
      case RESET_IN_WARN -> {
        state.add(new Variable(type + "[]", "backoff", "new " + type + "[] {" + base + "}"));
        String header = "static void warn(%1$s[] cell, %1$s floor)".formatted(type);
        String home =
            draft.helper(
                "Log", block(header, block("if (cell[0] > 5 * floor)", "cell[0] = floor;")));
        yield lines(
            capped("backoff[0]"), "backoff[0] *= 2;", home + ".warn(backoff, " + base + ");");
      }
    };
  }

  private String stepped(String base, String step) {
    state.add(new Variable(type, "backoff", base));
    return lines(capped("backoff"), step);
  }

  private String capped(String growth) {
    Cap spelling = choices.pick(Cap.NONE, Cap.MIN, Cap.IF, Cap.CONDITIONAL, Cap.HELPER);
    String cap =
        spelling == Cap.NONE ? "" : values.number(type, names.cap(), () -> scale.cap(choices));
    String template =
        switch (spelling) {
          case NONE -> "%3$s delay = %1$s;";
          case MIN -> "%3$s delay = Math.min(%1$s, %2$s);";
          case IF -> "%3$s delay = %1$s;\nif (delay > %2$s) delay = %2$s;";
          case CONDITIONAL -> "%3$s raw = %1$s;\n%3$s delay = raw < %2$s ? raw : %2$s;";
          case HELPER -> {
            String header = "static %1$s atMost(%1$s a, %1$s b)".formatted(type);
            String home = draft.helper("Numbers", block(header, "return a > b ? b : a;"));
            yield "%3$s delay = " + home + ".atMost(%1$s, %2$s);";
          }
          case CLAMP -> "%3$s delay = Math.max(1, Math.min(%2$s, %1$s));";
          case DURATION ->
              """
              Duration raw = Duration.ofMillis(%1$s);
              Duration top = Duration.ofMillis(%2$s);
              %3$s delay = (%3$s) (raw.compareTo(top) > 0 ? top : raw).toMillis();\
              """;
        };
    return template.formatted(growth, cap, type);
  }
}
