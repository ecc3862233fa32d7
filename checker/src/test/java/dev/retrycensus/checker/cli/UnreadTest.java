package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.discovery.Sources;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kotlin, Groovy and Scala. */
class UnreadTest {
  private static final String PATH = "src/main/kotlin/Sync.kt";
  private static final String SYNC =
      """
      class Sync(private val api: Api, private val pause: Long = 50) {
        fun run() {
          for (attempt in 1..MOST) {
            try { api.push("http://a"); return } catch (e: IOException) { Thread.sleep(pause) }
          }
        }
        fun name() = "sync"
        companion object {
          const val MOST = 5
          const val OTHER = 6
        }
      }
      """;

  @TempDir Path root;

  @Test
  void kotlin() {
    new Sources(root)
        .file(
            "A.kt",
            """
            package shop
            import io.github.resilience4j.retry.Retry
            /* a /* nested */ fun hidden() { retry(3) { go() } } */
            suspend fun <T> Api.insist(work: suspend () -> T): T { // site: unread
              repeat(3) { runCatching { return work() }.onFailure { delay(100) } }
              error("${names["}"]} failed")
            }
            class A(val api: Api) : Base() {
              @Retryable(maxAttempts = 4)
              fun annotated() = api.call() // site: unread
              fun flow() = api.stream() // site: unread
                .retryWhen { _, n -> n < 3 }
              private val policy = RetryPolicy.builder<Any>().build() // site: unread
              fun again(attempt: Int = 0): Int = // site: unread
                try { api.call() } catch (e: Exception) { again(attempt + 1) }
              fun wait(retries: Int) = 100L shl retries // site: unread
              fun advice(reply: Reply) = reply.header("Retry-After") // site: unread
              fun each(items: List<Item>) {
                for (item in items) { try { api.put(item) } catch (e: Exception) { log(e) } }
              }
              fun work() { while (running) { try { handle(take()) } catch (e: Exception) { log(e) } } }
              fun asks(e: Failure) = isRetriable(e) && config.retryCount() > 0
              fun fails(): Nothing = throw RetryableException("retry(3)")
            }
            """)
        .assertAsMarked();
  }

  @Test
  void groovyAndScala() {
    new Sources(root)
        .file(
            "B.groovy",
            """
            class B {
              static final String URL = /http:\\/\\/a"/
              private Map<String, String> fetch(String id) { // site: unread
                3.times { try { return api.get(id) } catch (e) { sleep 100 } }
              }
              def viaHelper() { retrySupport.retry({ api.get('}') }, 5, 100, false) } // site: unread
              void plain() { println 'retry(3)' }
            }
            """)
        .file(
            "C.scala",
            """
            object C {
              private[shop] def open(): Unit = { // site: unread
                var done = false
                while (!done) { try { connect('"'); done = true } catch { case _: IOException => } }
              }
              def size: Int = 'a'.toInt
            }
            class D:
              def send(tries: Int): Unit = // site: unread
                val reply = post()
                if !reply.ok then
                  send(tries - 1)
              def other = 1
            """)
        .assertAsMarked();
  }

  @Test
  void testsAndBuildCodeDoNotCount() {
    assertThat(
            new Sources(root)
                .file(PATH, SYNC)
                .file("src/test/kotlin/Sync.kt", SYNC)
                .file("buildSrc/src/main/kotlin/Sync.kt", SYNC)
                .file("project/Sync.scala", SYNC)
                .file("build.gradle.kts", SYNC)
                .ids())
        .singleElement()
        .asString()
        .startsWith(PATH + "#Sync.run:");
  }

  @ParameterizedTest
  @CsvSource({
    "class",
    "fun",
    "'class A { fun ('",
    "'@'",
    "'/*'",
    "'\"\"\"'",
    "'} ) val'",
    "object :"
  })
  void anyTextIsAccepted(String text) {
    assertThat(
            new Sources(root).file("A.kt", text).file("B.scala", text).file("C.groovy", text).ids())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MOST = 5            | MOST = 50                    | 1
          Long = 50           | Long = 0                     | 1
          IOException         | Exception                    | 1
          http://a            | http://b                     | 1
          OTHER = 6           | OTHER = 7                    | 0
          = "sync"            | = "other"                    | 0
          ; return }          | ¶ return // done¶ }          | 0
          (attempt in 1..MOST) | (¶attempt in 1 .. MOST¶)    | 0
          """)
  void theGateHoldsTheFunctionAndTheValuesThatItNames(String text, String edited, int exit) {
    Project project = new Project(root).write(PATH, SYNC);
    project.succeeds("init");
    assertThat(project.succeeds("explain", "Sync.kt:4"))
        .contains("Kotlin is not read", "--bound CARRIER --witness LINE");
    String backlog = project.read(Project.REGISTRY);
    project.succeeds(
        "classify",
        "Sync.run",
        "--kind",
        "retry-growth",
        "--lifetime",
        "in-cycle",
        "--bound",
        "max-attempts",
        "--witness",
        "3");
    project.succeeds("check");

    project.replace(PATH, text, edited.replace('¶', '\n'));

    assertThat(project.run("check").exit()).as("reviewed").isEqualTo(exit);
    assertThat(project.write(Project.REGISTRY, backlog).run("check").exit()).isEqualTo(exit);
  }

  @Test
  void indentationCountsWhereScalaHasNoBraces() {
    Project project =
        new Project(root)
            .write("A.scala", "def run() =\n  while tries < 3 do\n    send()\n    tries += 1\n");
    project.succeeds("init");

    project.replace("A.scala", "    tries += 1", "  tries += 1");

    assertThat(project.run("check").exit()).isOne();
  }
}
