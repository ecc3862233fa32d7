package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Modules for two versions of a library often declare the same classes. */
class CopiesOfAClassTest {
  private static final String SENDER =
      """
      package mail;
      public class Sender {
        public void send(int tries) throws Exception {
          for (int attempt = 1; ; attempt++) {
            try { server.post(); return; } catch (IOException e) {
              if (attempt >= tries) throw e;
              Thread.sleep(100);
            }
          }
        }
      }
      """;

  @TempDir Path root;

  @Test
  void aCallerOfNoKnownTypeCountsOnlyForTheNearestCopy() {
    Project project = twoCopies(SENDER);
    project.write("old/src/main/java/mail/Pool.java", caller("Object", "lookUp().send(7)"));

    assertThat(attempts(project)).isEqualTo(Map.of("new", 2, "old", 7));
  }

  @Test
  void theUsersOfOtherCopiesDoNotMakeANameTooCommon() {
    Project project = twoCopies(SENDER);
    for (int i = 0; i < 70; i++) {
      project.write(
          "old/src/main/java/mail/User" + i + ".java",
          caller("Sender", "given.send(9)").replace("Pool", "User" + i));
    }

    assertThat(attempts(project)).containsEntry("new", 2);
  }

  @Test
  void aCallerOfASharedInterfaceCountsForEveryCopy() {
    Project project = twoCopies(SENDER.replace("Sender {", "Sender implements api.Sending {"));
    project.write("old/src/main/java/mail/Pool.java", caller("api.Sending", "given.send(7)"));

    assertThat(attempts(project)).isEqualTo(Map.of("new", 7, "old", 7));
  }

  @Test
  void aModuleThatMayMeanEitherCopyLeavesTheOtherUnknown() {
    Project project = twoCopies(SENDER);
    project.write("web/src/main/java/mail/Pool.java", caller("Sender", "given.send(7)"));

    assertThat(attempts(project)).isEqualTo(Map.of("new", 7, "old", 0));
  }

  private Project twoCopies(String sender) {
    Project project = new Project(root);
    project.write(
        "api/src/main/java/api/Sending.java",
        "package api; public interface Sending { void send(int tries) throws Exception; }");
    for (String module : new String[] {"new", "old"}) {
      project.write(module + "/src/main/java/mail/Sender.java", sender);
      project.write(
          module + "/src/main/java/mail/Office.java",
          caller("Sender", "given.send(2)").replace("Pool", "Office"));
    }
    return project;
  }

  private static String caller(String type, String call) {
    return "package mail; class Pool { void run(%s given) throws Exception { %s; } }"
        .formatted(type, call);
  }

  /** By module; 0 where they are unknown. */
  private static Map<String, Integer> attempts(Project project) {
    Map<String, Integer> found = new TreeMap<>();
    for (JsonNode site : project.json("list").get("sites")) {
      found.put(site.get("path").asText().substring(0, 3), site.at("/schedule/attempts").asInt());
    }
    return found;
  }
}
