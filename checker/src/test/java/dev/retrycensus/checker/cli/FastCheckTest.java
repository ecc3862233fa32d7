package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The index misses no caller and no setting that a full parse finds. {@code -Dedits.programs} gives
 * more edits.
 */
@Tag("slow")
class FastCheckTest {
  private static final String MAIL =
      """
      package mail;
      public class Mail {
        public static int spare = 0;
        @Value("${mail.max-tries:3}") int maxTries;
        private long pause = 100;
        public void setPause(long millis) { pause = millis; }
        protected int extra() { return 0; }
        public void send(int more) throws Exception {
          for (int attempt = 1; ; attempt++) {
            try { server.send(); return; } catch (IOException e) {
              if (attempt >= maxTries + more + spare + extra()) throw e;
              Thread.sleep(pause);
            }
          }
        }
      }
      """;

  /** Ways to name the class: what is imported, and what then stands for it. */
  private static final List<List<String>> NAMES =
      List.of(
          List.of("import mail.Mail;", "Mail"),
          List.of("import mail.*;", "Mail"),
          List.of("", "mail.Mail"),
          List.of("import mail.\\u004dail;", "M\\u0061il"));

  /** Ways to get hold of one, whose type is TYPE. */
  private static final List<String> OBJECTS =
      List.of("given", "this.kept", "new TYPE()", "((TYPE) any)", "office.post()");

  private static final List<String> USES =
      List.of(
          "OBJECT.send(NUMBER);",
          "OBJECT.setPause(NUMBER);",
          "java.util.function.LongConsumer later = OBJECT::setPause; later.accept(NUMBER);",
          "pool.submit(() -> { OBJECT.send(NUMBER); return null; });",
          "TYPE.spare = NUMBER;",
          "new TYPE() { protected int extra() { return NUMBER; } }.send(0);");

  private static final List<List<String>> SETTINGS =
      List.of(
          List.of("application.properties", "mail.max-tries=NUMBER"),
          List.of("application-eu.properties", "mail.maxTries : NUMBER"),
          List.of("application.yml", "mail:\n  max_tries: NUMBER"),
          List.of("config/application-us.yaml", "mail: {maxTries: NUMBER}"));

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("edits.programs", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aNewCallerOrSettingFailsBothChecksAlike(int seed, @TempDir Path root) {
    Random random = new Random(seed * 7919L);
    Project project =
        new Project(root)
            .write("src/main/java/mail/Mail.java", MAIL)
            .write(
                "src/main/java/mail/Office.java",
                "package mail; public class Office { Mail mail; public Mail post() { return mail; }"
                    + " void open() throws Exception { mail.send(0); } }");
    // Past a few files, the index rules users out by their types.
    for (int i = 0; i < 16; i++) {
      project.write(
          "src/main/java/other/Other" + i + ".java",
          "package other; class Other%d { void send(int n) {} void setPause(long n) {} }"
              .formatted(i));
    }
    project.succeeds("init");
    project.succeeds("classify", "Mail.send", "--kind=accepted-risk", "--reason=Generated.");

    String number = String.valueOf(200 + random.nextInt(100));
    if (seed % 4 == 0) {
      List<String> setting = any(SETTINGS, random);
      project.write(
          "src/main/resources/" + setting.get(0), setting.get(1).replace("NUMBER", number));
    } else {
      project.write("src/main/java/shop/Shop.java", caller(random).replace("NUMBER", number));
    }

    JsonNode fast = project.json("check").get("findings");
    assertThat(fast).isNotEmpty().isEqualTo(project.json("check", "--exhaustive").get("findings"));
  }

  private static String caller(Random random) {
    List<String> name = any(NAMES, random);
    return """
        package shop; %s
        class Shop {
          TYPE kept; mail.Office office;
          public void run(TYPE given, Object any) throws Exception { %s }
        }
        """
        .formatted(name.get(0), any(USES, random).replace("OBJECT", any(OBJECTS, random)))
        .replace("TYPE", name.get(1));
  }

  private static <T> T any(List<T> options, Random random) {
    return options.get(random.nextInt(options.size()));
  }
}
