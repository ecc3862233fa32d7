package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Internal: the build runs it to gather the notices of all that the jar bundles. A jar with none
 * fails the build.
 */
public final class Notices {
  private Notices() {}

  /**
   * Takes a folder with ARTIFACT.txt for each jar that carries no notice, and the file to write.
   */
  public static void main(String[] arguments) throws IOException, URISyntaxException {
    SortedMap<String, String> notices = new TreeMap<>();
    for (URL url : ((URLClassLoader) Notices.class.getClassLoader()).getURLs()) {
      Path jar = Path.of(url.toURI());
      String name = String.valueOf(jar.getFileName());
      if (name.endsWith(".jar") && !name.startsWith("retry-census")) {
        String own = carriedBy(jar);
        notices.put(
            name,
            own.isEmpty()
                ? Files.readString(Path.of(arguments[0], name.replaceFirst("-\\d.*", ".txt")))
                : own);
      }
    }
    StringBuilder text =
        new StringBuilder(
            "retry-census bundles these libraries. Their notices say nothing of its own licence.\n");
    notices.forEach(
        (name, notice) -> text.append("\n==== ").append(name).append("\n\n").append(notice));
    Files.writeString(Path.of(arguments[1]), text);
  }

  private static String carriedBy(Path jar) throws IOException {
    StringBuilder text = new StringBuilder();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry :
          zip.stream()
              .filter(one -> one.getName().matches("META-INF/[^/]*(LICENSE|NOTICE)[^/]*"))
              .toList()) {
        text.append("-- ")
            .append(entry.getName())
            .append('\n')
            .append(new String(zip.getInputStream(entry).readAllBytes(), UTF_8))
            .append('\n');
      }
    }
    return text.toString();
  }
}
