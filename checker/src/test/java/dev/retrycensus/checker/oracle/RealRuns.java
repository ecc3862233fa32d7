package dev.retrycensus.checker.oracle;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Compiles programs and runs each entry point on its own, in {@link VirtualTime}. */
final class RealRuns {
  /** Bounds the compiler's memory. */
  private static final int PROGRAMS_PER_COMPILATION = 250;

  /** Room for an endless recursion to reach {@link Recording#MOST_ATTEMPTS}. */
  private static final long STACK_BYTES = 64L << 20;

  private static final Map<Class<?>, Object> OPERATIONS =
      Map.of(
          Runnable.class, (Runnable) Gateway::publish,
          Callable.class, (Callable<?>) Gateway::download,
          BooleanSupplier.class, (BooleanSupplier) Gateway::upload,
          IntSupplier.class, (IntSupplier) Gateway::post,
          Supplier.class, (Supplier<CompletableFuture<String>>) Gateway::publishAsync);

  private RealRuns() {}

  /** By each program's name, the recordings in the order of its callers. */
  static Map<String, List<Recording>> of(List<Program> programs) {
    Map<String, List<Recording>> recordings = new HashMap<>();
    Executor deepStack = task -> new Thread(null, task, "real-runs", STACK_BYTES).start();
    for (int from = 0; from < programs.size(); from += PROGRAMS_PER_COMPILATION) {
      List<Program> batch =
          programs.subList(from, Math.min(programs.size(), from + PROGRAMS_PER_COMPILATION));
      Javac compiled = compile(batch);
      CompletableFuture.runAsync(
              () -> batch.forEach(one -> recordings.put(one.name(), run(one, compiled))), deepStack)
          .join();
    }
    return recordings;
  }

  private static Javac compile(List<Program> programs) {
    Map<String, String> sources = new TreeMap<>();
    for (Program program : programs) {
      for (Map.Entry<String, String> file : program.files().entrySet()) {
        sources.put(
            program.name() + "." + file.getKey(),
            VirtualTime.redirected(file.getValue())
                .replace(JavaText.GATEWAY, Gateway.class.getName()));
      }
    }
    return Javac.compile(sources);
  }

  private static List<Recording> run(Program program, Javac compiled) {
    return program.callers().stream()
        .map(caller -> program.name() + "." + caller)
        .map(caller -> VirtualTime.record(() -> enter(compiled.newLoader().loadClass(caller))))
        .toList();
  }

  private static Object enter(Class<?> caller) throws ReflectiveOperationException {
    Method entryPoint =
        Stream.of(caller.getDeclaredMethods())
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .findFirst()
            .orElseThrow();
    return entryPoint.invoke(
        null, Stream.of(entryPoint.getParameterTypes()).map(OPERATIONS::get).toArray());
  }
}
