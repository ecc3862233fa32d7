package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.registry.Labelled;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/** Asks a question until it has an answer that can be used. */
final class Prompts {
  /** The reviewer gives up the answer in hand. */
  static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final BufferedReader in;
  private final PrintWriter out;
  private boolean ended;

  Prompts(Terminal terminal) {
    this.in = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8));
    this.out = terminal.out();
  }

  /** Whether the input has run out. */
  boolean ended() {
    return ended;
  }

  /** {@code reader} turns an answer down with a {@link NoVerdictException}. */
  <T> T ask(String question, Function<String, T> reader) {
    while (true) {
      String answer = line(question);
      try {
        return reader.apply(answer);
      } catch (NoVerdictException | TypeConversionException refusal) {
        out.println("  " + Text.printable(String.valueOf(refusal.getMessage())));
      }
    }
  }

  /** An empty answer is the default, and is refused if that is empty too. */
  String text(String question, String byDefault) {
    return ask(
        question + (byDefault.isEmpty() ? "" : " [" + byDefault + "]"),
        answer -> {
          if (answer.isEmpty() && byDefault.isEmpty()) {
            throw new NoVerdictException("this needs an answer, or `back`");
          }
          return answer.isEmpty() ? byDefault : answer;
        });
  }

  /** Asks again after a yes or a no, which was meant for another question. */
  String reason(Supplier<String> question) {
    while (true) {
      String answer = question.get();
      if (!answer.matches("(?i)y|yes|n|no")) {
        return answer;
      }
      out.println("  give the reason in words");
    }
  }

  /** The start of a label will do. */
  <E extends Labelled> E choice(String question, List<E> choices, @Nullable E byDefault) {
    String labels = choices.stream().map(Labelled::label).collect(Collectors.joining(", "));
    return ask(
        question + " (" + labels + ")" + (byDefault == null ? "" : " [" + byDefault.label() + "]"),
        answer -> answer.isEmpty() && byDefault != null ? byDefault : pick(answer, choices));
  }

  static <E extends Labelled> E pick(String answer, List<E> choices) {
    String typed = answer.toLowerCase(Locale.ROOT);
    List<E> fitting = choices.stream().filter(each -> each.label().startsWith(typed)).toList();
    if (fitting.size() != 1) {
      throw new NoVerdictException("give one of the choices, or enough of its start; or `back`");
    }
    return fitting.get(0);
  }

  String line(String question) {
    out.print(Text.printable(question) + "> ");
    out.flush();
    try {
      String line = in.readLine();
      ended = line == null;
      if (line == null || line.strip().equals("back")) {
        out.println();
        throw new Abandoned();
      }
      return line.strip();
    } catch (IOException e) {
      ended = true;
      throw new NoVerdictException("cannot read standard input: " + e.getMessage(), e);
    }
  }
}
