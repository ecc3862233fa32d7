package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A server's repository of the example service. Its branch {@code feature} raises a cap, and {@code
 * main} has gained a retry since the two parted, at the tag {@code fork}. {@link #MERGE} joins
 * them.
 */
record ForkedShop(Project origin) {
  static final String MERGE = "refs/pull/1/merge";
  static final String OF_THE_BRANCH = "longest wait 30 s -> 10 min";
  static final String OF_MAIN = "Mailer.pause";

  static ForkedShop in(Path folder) {
    Project origin = Project.example(folder.resolve("origin"));
    origin.git("init", "-q", "-b", "main").commit();
    origin.write("note.txt", "One.").commit().git("tag", "fork");
    origin.git("checkout", "-qb", "feature");
    origin.replace(Project.SHOP + "PriceFeed.java", "30_000", "600_000").commit();
    origin.git("checkout", "-q", "main");
    origin.write("Mailer.java", "class Mailer { void pause() { delayMs *= 7; } }").commit();
    origin.git("checkout", "-q", "--detach").git("merge", "-q", "--no-edit", "feature");
    origin.git("update-ref", MERGE, "HEAD").git("checkout", "-q", "main");
    return new ForkedShop(origin);
  }

  String id(String revision) throws Exception {
    Run parsed = bash(origin, Map.of(), "git rev-parse " + revision);
    assertThat(parsed.exit()).isZero();
    return parsed.out().strip();
  }

  /** As a CI runner makes it: fetched into an empty repository. A depth of 0 is all history. */
  Project checkout(String name, String revision, int depth) throws Exception {
    Project clone = new Project(Files.createDirectory(origin.root().resolveSibling(name)));
    clone.git("init", "-q").git("remote", "add", "origin", origin.root().toUri().toString());
    String commit = id(revision);
    if (depth == 0) {
      clone.git("fetch", "-q", "origin", "+refs/heads/*:refs/remotes/origin/*", commit);
    } else {
      clone.git("fetch", "-q", "--no-tags", "--depth=" + depth, "origin", commit);
    }
    return clone.git("checkout", "-q", "--detach", commit);
  }

  /** Writes a launcher that runs the classes under test, in the place of one that builds them. */
  static Project tool(Path folder) {
    Project tool = new Project(folder);
    tool.write("checker/src/main/java/dev/retrycensus/checker/RetryCensus.java", "");
    tool.write(
        "retry-census",
        "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' %s \"$@\"\n"
            .formatted(
                System.getProperty("java.home"),
                System.getProperty("java.class.path"),
                Main.class.getName()));
    assertThat(folder.resolve("retry-census").toFile().setExecutable(true)).isTrue();
    return tool;
  }

  /** Sees no variable of the CI service that the tests themselves may run on. */
  static Run bash(Project in, Map<String, String> variables, String script)
      throws IOException, InterruptedException {
    ProcessBuilder shell = new ProcessBuilder("bash", "-eo", "pipefail", "-c", script);
    shell.environment().keySet().removeIf(name -> name.matches("(CI|GITHUB)_.*"));
    shell.environment().putAll(variables);
    Process process = shell.directory(in.root().toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output, "");
  }
}
