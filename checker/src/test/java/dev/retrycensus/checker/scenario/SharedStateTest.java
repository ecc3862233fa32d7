package dev.retrycensus.checker.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.effects.EffectAnalysis;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedStateTest {
  private static final String NOTIFIER =
      """
      class Notifier {
        static class Task {
          private int failures;
          int getFailures() { return failures; }
          void setFailures(int failures) { this.failures = failures; }
        }
        class Batch implements Runnable {
          Queue<Task> queue;
          Batch(Queue<Task> queue) { this.queue = queue; }
          public void run() { send(queue); }
        }
        void start() {
          Queue<Task> queue = new LinkedList<>();
          for (Object one : api.members()) queue.add(new Task());
          pool.execute(new Batch(queue));
        }
        void send(Queue<Task> queue) {
          while (!queue.isEmpty()) {
            Task task = queue.poll();
            /* calls */
            try { api.post(); } catch (IOException e) { later(task); }
          }
        }
        void later(Task task) {
          int delay = delay(task);
          Queue<Task> queue = new LinkedList<>();
          queue.add(task);
          timer.schedule(new Batch(queue), delay, TimeUnit.MILLISECONDS);
        }
        static int delay(Task task) {
          int n = task.getFailures();
          if (n < 4) task.setFailures(n + 1);
          return 100 << n;
        }
        /* methods */
      }
      """;

  @Test
  void theSiteMovesItsOwnCountHoweverMuchElseAnAttemptCalls(@TempDir Path root) {
    String code = NOTIFIER;
    for (int i = 0; i <= EffectAnalysis.MOST_PROCEDURES; i++) {
      code =
          code.replace("/* calls */", "step" + i + "(); /* calls */")
              .replace("/* methods */", "void step" + i + "() {} /* methods */");
    }
    Project project = new Project(root).write("Notifier.java", code);

    assertThat(project.json("list").at("/sites/0/schedule/longestWaitMs").asInt()).isEqualTo(1_600);
  }
}
