package dev.retrycensus.checker.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.retrycensus.checker.discovery.Sources;
import dev.retrycensus.checker.source.Configuration.Entry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class HoconFilesTest {
  @TempDir Path folder;

  private Sources files() {
    return new Sources(folder.resolve("tree"));
  }

  private List<Entry> at(String path) {
    HoconFiles hocon =
        new HoconFiles(SourceTree.list(folder.resolve("tree"), List.of(), file -> ""));
    return hocon.at(path, hocon.named("application", "Job.java"));
  }

  @Test
  void aValueHasTheFileAndTheLineThatGiveIt() {
    files()
        .file("application.conf", "shop.tries = 1\ninclude \"parts/retry\"\nshop.pauses = [1s, 2s]")
        .file("parts/retry.conf", "shop {\n  tries = 4\n  tries = ${?PATH}\n}");

    assertThat(at("shop"))
        .containsExactly(
            new Entry("shop.pauses[0]", "1s", "application.conf", 3, ""),
            new Entry("shop.pauses[1]", "2s", "application.conf", 3, ""),
            new Entry("shop.tries", "4", "parts/retry.conf", 2, ""));
  }

  @Test
  void aSubstitutionWithNoValueLeavesTheOthersKnown() {
    files().file("application.conf", "a = ${HOME}\nb = 2");

    assertThat(at("a")).singleElement().matches(entry -> !entry.isResolved());
    assertThat(at("b")).extracting(Entry::value).containsExactly("2");
  }

  @Test
  @Timeout(20)
  void anIncludeOpensNothingOutsideTheTree() throws IOException {
    Path outside = Files.writeString(folder.resolve("outside.conf"), "tries = 500");
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      files()
          .file(
              "application.conf",
              """
              tries = 3
              include "../outside.conf"
              include "%1$s"
              include file("%1$s")
              include file("../outside.conf")
              include classpath("../outside.conf")
              include "%2$s"
              include url("%2$s")
              include "%3$s"
              include required(url("%3$s"))
              """
                  .formatted(
                      outside.toString().replace('\\', '/'),
                      outside.toUri(),
                      "http://127.0.0.1:" + server.getLocalPort() + "/more.conf"));

      assertThat(at("tries")).extracting(Entry::value).containsExactly("3");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void includesThatGoRoundInACircleCountAsUnparsed() {
    files().file("application.conf", "a = 1\ninclude \"application\"");

    assertThat(at("a")).singleElement().matches(Entry::isUnparsed);
  }

  @Test
  void substitutionsThatMultiplyCountAsUnparsed() {
    StringBuilder text = new StringBuilder("k60 = x\n");
    for (int i = 0; i < 60; i++) {
      text.append("k%d = ${k%d}${k%2$d}\n".formatted(i, i + 1));
    }
    files().file("application.conf", text.toString());

    assertThat(at("k0")).singleElement().matches(Entry::isUnparsed);
  }
}
