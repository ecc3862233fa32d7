package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills templates, and lays out the files of a program. */
final class JavaText {
  /** Every type from outside that a program may name. */
  static final List<Class<?>> OUTSIDE_TYPES =
      List.of(
          Exception.class,
          IllegalStateException.class,
          Integer.class,
          InterruptedException.class,
          Long.class,
          Math.class,
          Object.class,
          Override.class,
          Runnable.class,
          RuntimeException.class,
          String.class,
          System.class,
          Thread.class,
          IOException.class,
          Duration.class,
          Instant.class,
          ArrayDeque.class,
          ArrayList.class,
          Deque.class,
          HashMap.class,
          Iterator.class,
          List.class,
          Map.class,
          Optional.class,
          Callable.class,
          CompletableFuture.class,
          Executor.class,
          Executors.class,
          ScheduledExecutorService.class,
          TimeUnit.class,
          AtomicInteger.class,
          AtomicLong.class,
          LockSupport.class,
          BooleanSupplier.class,
          Function.class,
          IntSupplier.class,
          IntToLongFunction.class,
          IntUnaryOperator.class,
          LongSupplier.class,
          Supplier.class,
          Gateway.class);

  /** The name under which programs import {@link Gateway}. */
  static final String GATEWAY = "com.example.remote.Gateway";

  private static final Pattern HOLE = Pattern.compile("\\$(\\w+)");
  private static final Pattern TYPE_NAME = Pattern.compile("\\b[A-Z]\\w+");

  private JavaText() {}

  /** Replaces each {@code $name}. A line that is left with nothing is dropped. */
  static String fill(String template, Function<String, String> holes) {
    return template
        .lines()
        .flatMap(
            line -> {
              String filled =
                  HOLE.matcher(line)
                      .replaceAll(hole -> Matcher.quoteReplacement(holes.apply(hole.group(1))));
              return line.isBlank() ? Stream.of("") : filled.lines().filter(one -> !one.isBlank());
            })
        .collect(joining("\n"));
  }

  static String lines(String... statements) {
    return Stream.of(statements).filter(text -> !text.isEmpty()).collect(joining("\n"));
  }

  /** A method, a constructor or a compound statement. */
  static String block(String header, String... statements) {
    return lines(header + " {", lines(statements), "}");
  }

  static String capitalized(String name) {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  static String constant(String name) {
    return name.replaceAll("([A-Z])", "_$1").toUpperCase(Locale.ROOT);
  }

  /** The declaration with its package and imports, indented by its braces. */
  static String file(String packageName, String declaration) {
    Set<String> named =
        TYPE_NAME.matcher(declaration).results().map(MatchResult::group).collect(toSet());
    String imports =
        OUTSIDE_TYPES.stream()
            .filter(type -> named.contains(type.getSimpleName()))
            .filter(type -> !type.getPackageName().equals("java.lang"))
            .map(type -> "import " + (type == Gateway.class ? GATEWAY : type.getName()) + ";\n")
            .sorted()
            .collect(joining());
    return "package %s;\n\n%s%s"
        .formatted(packageName, imports.isEmpty() ? "" : imports + "\n", indented(declaration));
  }

  private static String indented(String code) {
    StringBuilder text = new StringBuilder();
    int depth = 0;
    for (String line : code.lines().map(String::strip).toList()) {
      int indent = line.isEmpty() ? 0 : line.startsWith("}") ? depth - 1 : depth;
      text.append("  ".repeat(indent)).append(line).append('\n');
      depth += line.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
    }
    return text.toString();
  }
}
