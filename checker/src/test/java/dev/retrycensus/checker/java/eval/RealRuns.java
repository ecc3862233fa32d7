package dev.retrycensus.checker.java.eval;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.java.eval.RetryPrograms.Program;
import dev.retrycensus.model.RetryAfter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.tools.ToolProvider;

/** Compiles programs and runs them with an operation that always fails, on a fake clock. */
final class RealRuns {
  private static final int MOST_ATTEMPTS = 2_000;

  /** Classes of the programs' package hide the JDK's, so the analysed text runs unchanged. */
  private static final String FAKES =
      """
      package generated;

      import java.util.*;

      public class Fakes {
        public static final List<Double> WAITS = new ArrayList<>();

        static double elapsedMillis() {
          return WAITS.stream().mapToDouble(wait -> wait).sum();
        }
      }

      class System {
        static long currentTimeMillis() {
          return 1_700_000_000_000L + (long) Fakes.elapsedMillis();
        }

        static long nanoTime() {
          return (long) Fakes.elapsedMillis() * 1_000_000;
        }
      }

      class Thread {
        static void sleep(long millis) throws InterruptedException {
          TimeUnit.MILLISECONDS.sleep(millis);
        }
      }

      enum TimeUnit {
        MILLISECONDS, SECONDS;

        void sleep(long amount) {
          Fakes.WAITS.add(Math.max(0, amount) * (this == SECONDS ? 1000.0 : 1.0));
        }
      }

      class Executors {
        static ScheduledExecutorService newScheduledThreadPool(int threads) {
          return new ScheduledExecutorService();
        }
      }

      class ScheduledExecutorService {
        void execute(Runnable task) {
          task.run();
        }

        void schedule(Runnable task, long delay, TimeUnit unit) {
          unit.sleep(delay);
          task.run();
        }
      }
      """;

  private RealRuns() {}

  /** By each program's name, its first wait, longest wait, attempts and total wait. */
  static Map<String, List<Figure>> of(List<Program> programs, Path folder)
      throws IOException, ReflectiveOperationException {
    Map<String, List<Figure>> figures = new HashMap<>();
    run(programs, folder)
        .forEach(
            (name, run) -> {
              assertThat(run.crash()).as(name).isEmpty();
              boolean isEndless = run.attempts() > MOST_ATTEMPTS;
              figures.put(
                  name,
                  List.of(
                      Figure.of(run.waits().get(0)),
                      Figure.of(run.waits().stream().reduce(0.0, Math::max)),
                      isEndless ? Figure.NO_LIMIT_SEEN : Figure.of(run.attempts()),
                      isEndless
                          ? Figure.NO_LIMIT_SEEN
                          : Figure.of(run.waits().stream().reduce(0.0, Double::sum))));
            });
    return figures;
  }

  /**
   * {@code crash} is the type of what the program threw, unless that is the operation's failure.
   */
  record Recording(List<Double> waits, int attempts, String crash) {}

  /** By each program's name. */
  static Map<String, Recording> run(List<Program> programs, Path folder)
      throws IOException, ReflectiveOperationException {
    Map<String, String> sources = new HashMap<>(Map.of("Fakes", FAKES));
    programs.forEach(program -> sources.put(program.name(), program.source()));
    compile(sources, folder);
    Map<String, Recording> recordings = new HashMap<>();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      List<?> waits = (List<?>) loader.loadClass("generated.Fakes").getField("WAITS").get(null);
      for (Program program : programs) {
        waits.clear();
        recordings.put(
            program.name(), record(loader.loadClass("generated." + program.name()), waits));
      }
    }
    return recordings;
  }

  /** {@code sources} are by the names of their classes. They see the model. */
  static void compile(Map<String, String> sources, Path folder) {
    Project project = new Project(folder);
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-cp",
                RetryAfter.class.getProtectionDomain().getCodeSource().getLocation().getPath(),
                "-d",
                folder.toString()));
    sources.forEach(
        (name, source) -> {
          project.write(name + ".java", source);
          arguments.add(folder.resolve(name + ".java").toString());
        });
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(exit).as(messages.toString(UTF_8)).isZero();
  }

  /** A program that would go on for ever is let go by an attempt that succeeds. */
  private static Recording record(Class<?> program, List<?> waits)
      throws ReflectiveOperationException {
    AtomicInteger attempts = new AtomicInteger();
    IllegalStateException failure = new IllegalStateException("unavailable");
    Runnable operation =
        () -> {
          if (attempts.incrementAndGet() <= MOST_ATTEMPTS) {
            throw failure;
          }
        };
    String crash = "";
    try {
      program.getMethod("start", Runnable.class).invoke(null, operation);
    } catch (InvocationTargetException e) {
      crash = e.getCause().equals(failure) ? "" : e.getCause().getClass().getName();
    }
    return new Recording(waits.stream().map(Double.class::cast).toList(), attempts.get(), crash);
  }
}
