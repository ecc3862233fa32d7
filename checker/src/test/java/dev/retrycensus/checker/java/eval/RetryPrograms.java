package dev.retrycensus.checker.java.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Writes retries by combining a repetition, a growth, a cap, a limit, a unit and a source for each
 * number. Every program is one class, and is started by {@code start(Runnable)}.
 */
final class RetryPrograms {
  record Program(String name, String source) {}

  private enum Shape {
    FOR,
    WHILE,
    DO,
    RECURSION,
    TASK,
    BACKOFF_CLASS
  }

  /**
   * How a delay grows with {@code attempt}.
   *
   * @param state the declarations of what lasts from one attempt to the next
   * @param step what changes that state once the delay is taken
   */
  private record Growth(List<String> state, String delay, String step) {
    static Growth of(String delay) {
      return new Growth(List.of(), delay, "");
    }
  }

  /** A condition and its opposite. */
  private record Limit(String goesOn, String givesUp) {}

  private static final String CLASS =
      """
      package generated;

      import java.time.Duration;
      import java.util.concurrent.*;

      public class %1$s {
        %2$s

        %1$s(%3$s) {
          %4$s
        }

        public static void start(Runnable operation) throws Exception {
          new %1$s(%5$s).send(operation);
        }

        %6$s

        static class Settings {
          %7$s
        }
      }
      """;

  private final Random random;
  private final List<String> members = new ArrayList<>();
  private final List<String> parameters = new ArrayList<>();
  private final List<String> assignments = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final List<String> settings = new ArrayList<>();
  private final String type;
  private final boolean inSeconds;
  private final int firstAttempt;

  private RetryPrograms(Random random) {
    this.random = random;
    type = oneOf("int", "long", "long");
    inSeconds = random.nextInt(4) == 0;
    firstAttempt = random.nextInt(2);
  }

  static List<Program> generate(long seed, int count) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new RetryPrograms(random)
                    .program("Sender" + i, Shape.values()[i % Shape.values().length]))
        .toList();
  }

  private Program program(String name, Shape shape) {
    Growth growth = growth();
    String delay = capped(growth.delay()) + "\n" + growth.step();
    boolean byDeadline = random.nextInt(4) == 0;
    List<String> state = new ArrayList<>(growth.state());
    Limit limit = byDeadline ? deadline(state) : count(state);
    String methods =
        template(shape)
            .replace("$locals", String.join("\n", state))
            .replace("$fields", String.join("\n", state.stream().map("private "::concat).toList()))
            .replace("$delay", delay)
            .replace("$goesOn", limit.goesOn())
            .replace("$givesUp", limit.givesUp())
            .replace("$sleep", sleep())
            .replace("$step", oneOf("attempt++", "++attempt", "attempt += 1"))
            .replace("$first", String.valueOf(firstAttempt))
            .replace("$unit", inSeconds ? "SECONDS" : "MILLISECONDS")
            .replace("$type", type);
    // The state may read what the constructor sets, so it cannot have initializers.
    if (shape == Shape.RECURSION) {
      for (String declaration : state) {
        members.add("private " + declaration.substring(0, declaration.indexOf(" =")) + ";");
        assignments.add(declaration.substring(declaration.indexOf(' ') + 1));
      }
    }
    return new Program(
        name,
        CLASS.formatted(
            name,
            String.join("\n", members),
            String.join(", ", parameters),
            String.join("\n", assignments),
            String.join(", ", arguments),
            methods,
            String.join("\n", settings)));
  }

  private static String template(Shape shape) {
    return switch (shape) {
      case FOR ->
          """
          void send(Runnable operation) throws InterruptedException {
            $locals
            for (int attempt = $first; $goesOn; $step) {
              try {
                operation.run();
                return;
              } catch (IllegalStateException e) {
                $delay
                $sleep
              }
            }
          }
          """;
      case WHILE ->
          """
          void send(Runnable operation) throws InterruptedException {
            $locals
            int attempt = $first;
            while (true) {
              try {
                operation.run();
                break;
              } catch (IllegalStateException e) {
                if ($givesUp) throw e;
              }
              $delay
              $sleep
              $step;
            }
          }
          """;
      case DO ->
          """
          void send(Runnable operation) throws InterruptedException {
            $locals
            int attempt = $first;
            do {
              try {
                operation.run();
                return;
              } catch (IllegalStateException e) {
                $delay
                $step;
                $sleep
              }
            } while ($goesOn);
          }
          """;
      case RECURSION ->
          """
          void send(Runnable operation) throws InterruptedException {
            send(operation, $first);
          }

          private void send(Runnable operation, int attempt) throws InterruptedException {
            try {
              operation.run();
            } catch (IllegalStateException e) {
              if ($givesUp) throw e;
              $delay
              $sleep
              send(operation, attempt + 1);
            }
          }
          """;
      case TASK ->
          """
          private final ScheduledExecutorService executor = Executors.newScheduledThreadPool(1);

          void send(Runnable operation) {
            executor.execute(new Task(operation));
          }

          private class Task implements Runnable {
            private final Runnable operation;
            private int attempt = $first;
            $fields

            Task(Runnable operation) {
              this.operation = operation;
            }

            @Override
            public void run() {
              try {
                operation.run();
              } catch (IllegalStateException e) {
                if ($goesOn) {
                  $delay
                  $step;
                  executor.schedule(this, delay, TimeUnit.$unit);
                }
              }
            }
          }
          """;
      case BACKOFF_CLASS ->
          """
          void send(Runnable operation) throws InterruptedException {
            Backoff backoff = new Backoff();
            while (true) {
              try {
                operation.run();
                return;
              } catch (IllegalStateException e) {
                if (backoff.isExhausted()) throw e;
                $type delay = backoff.nextDelay();
                $sleep
              }
            }
          }

          private class Backoff {
            private int attempt = $first;
            $fields

            boolean isExhausted() {
              return $givesUp;
            }

            $type nextDelay() {
              $delay
              $step;
              return delay;
            }
          }
          """;
    };
  }

  private Growth growth() {
    String base = number(type, "baseDelay", inSeconds ? between(1, 5) : 10 * between(5, 50));
    String exponent = firstAttempt == 1 ? oneOf("attempt", "(attempt - 1)") : "attempt";
    String one = type.equals("long") ? oneOf("1L", "1") : "1";
    return switch (random.nextInt(8)) {
      case 0 -> Growth.of(base + " << " + exponent);
      case 1 -> Growth.of("%s * (%s << %s)".formatted(base, one, exponent));
      case 2 ->
          Growth.of(
              oneOf("(%s) (%s * Math.pow(%s, %s))", "%2$s * (%1$s) Math.pow(%3$s, %4$s)")
                  .formatted(type, base, oneOf("2", "1.5", "3"), exponent));
      case 3 ->
          new Growth(
              List.of("%s backoff = %s;".formatted(type, base)),
              "backoff",
              oneOf("backoff *= 2;", "backoff = delay * 3;", "backoff = ($type) (delay * 1.5);"));
      case 4 -> Growth.of(base + oneOf(" * attempt", " * (attempt + 1)"));
      case 5 ->
          new Growth(
              List.of("%s backoff = %s;".formatted(type, base)),
              "backoff",
              "backoff += " + base + ";");
      case 6 -> {
        members.add(
            "private static final %s[] DELAYS = {%s};"
                .formatted(type, inSeconds ? "1, 5, 30, 120" : "100, 250, 1_000, 15_000"));
        yield Growth.of(
            oneOf(
                "DELAYS[Math.min(attempt, DELAYS.length - 1)]",
                "DELAYS[attempt < DELAYS.length ? attempt : DELAYS.length - 1]"));
      }
      default ->
          new Growth(
              List.of(type + " previousDelay = 0;", "%s backoff = %s;".formatted(type, base)),
              "backoff",
              "$type nextDelay = previousDelay + backoff;\n"
                  + "previousDelay = backoff;\nbackoff = nextDelay;");
    };
  }

  /** Statements that declare {@code delay}. */
  private String capped(String growth) {
    if (random.nextInt(5) == 0) {
      return "$type delay = " + growth + ";";
    }
    String cap = number(type, "maxDelay", between(6, 60) * (inSeconds ? 1 : 500));
    String statements =
        switch (random.nextInt(4)) {
          case 0 -> "$type delay = Math.min(%1$s, %2$s);";
          case 1 -> "$type delay = %1$s;\nif (delay > %2$s) delay = %2$s;";
          case 2 -> "$type raw = %1$s;\n$type delay = raw < %2$s ? raw : %2$s;";
          default -> {
            members.add(
                "private static %1$s atMost(%1$s a, %1$s b) { return a > b ? b : a; }"
                    .formatted(type));
            yield "$type delay = atMost(%1$s, %2$s);";
          }
        };
    return statements.formatted(growth, cap);
  }

  /** One limit in six is high enough for an overflow. */
  private Limit count(List<String> state) {
    String most =
        number("int", "maxAttempts", random.nextInt(6) == 0 ? between(25, 70) : between(3, 12));
    return switch (random.nextInt(6)) {
      case 0 -> new Limit("attempt < " + most, "attempt >= " + most);
      case 1 -> new Limit("attempt <= " + most, "attempt > " + most);
      case 2 -> new Limit("attempt != " + most, "attempt == " + most);
      case 3 -> new Limit(most + " > attempt + 1", "!(attempt + 1 < " + most + ")");
      case 4 -> new Limit(most + " - attempt > 0", most + " - attempt <= 0");
      default -> {
        state.add("int retriesLeft = " + most + ";");
        yield new Limit("retriesLeft-- > 0", "--retriesLeft < 0");
      }
    };
  }

  private Limit deadline(List<String> state) {
    String timeout = number("long", "timeoutMillis", between(10, 90) * 1_000);
    String now = "System.currentTimeMillis()";
    return switch (random.nextInt(3)) {
      case 0 -> {
        state.add("long deadline = " + now + " + " + timeout + ";");
        yield new Limit(now + " < deadline", now + " >= deadline");
      }
      case 1 -> {
        state.add("long started = " + now + ";");
        yield new Limit(now + " - started <= " + timeout, now + " - started > " + timeout);
      }
      default -> {
        state.add("long deadline = System.nanoTime() + " + timeout + " * 1_000_000;");
        yield new Limit("deadline - System.nanoTime() > 0", "System.nanoTime() - deadline >= 0");
      }
    };
  }

  private String sleep() {
    return inSeconds
        ? oneOf("TimeUnit.SECONDS.sleep(delay);", "Thread.sleep(delay * 1000L);")
        : oneOf(
            "Thread.sleep(delay);",
            "TimeUnit.MILLISECONDS.sleep(delay);",
            "Thread.sleep(Duration.ofMillis(delay).toMillis());");
  }

  /** An expression for the value: a constant, a field that the constructor sets, or a getter. */
  private String number(String numberType, String name, int value) {
    switch (random.nextInt(3)) {
      case 0 -> {
        String constant = name.replaceAll("([A-Z])", "_$1").toUpperCase(Locale.ROOT);
        members.add("private static final %s %s = %d;".formatted(numberType, constant, value));
        return constant;
      }
      case 1 -> {
        members.add("private final %s %s;".formatted(numberType, name));
        parameters.add(numberType + " " + name);
        assignments.add("this.%1$s = %1$s;".formatted(name));
        arguments.add(String.valueOf(value));
        return name;
      }
      default -> {
        if (settings.isEmpty()) {
          members.add("private final Settings settings = new Settings();");
        }
        String getter = "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "()";
        settings.add("private %s %s = %d;".formatted(numberType, name, value));
        settings.add("%s %s { return %s; }".formatted(numberType, getter, name));
        return "settings." + getter;
      }
    }
  }

  private int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  private String oneOf(String... options) {
    return options[random.nextInt(options.length)];
  }
}
