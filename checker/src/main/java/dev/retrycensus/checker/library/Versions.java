package dev.retrycensus.checker.library;

import dev.retrycensus.checker.source.BuildFiles;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The versions of libraries that a tree's Maven and Gradle files name. It reads nothing until it is
 * asked, and may be shared between threads.
 */
public final class Versions {

  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)*");

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?([\\w.-]+)}?");

  /**
   * What follows an artifact's name in a POM, a coordinate, a property, a catalogue or a plugin.
   */
  private static final String VERSION =
      "(?:</artifactId>\\s*<version>|:|=|[\"']\\s*,\\s*version\\s*[:=]\\s*[\"']"
          + "|[\"']\\)?\\s+version\\s+[\"']|\"\\s*,\\s*version\\.(ref)\\s*=\\s*\")([^<\"'\\s]+)";

  private final BuildFiles files;

  private final Map<String, Map<SourceFile, String>> mentions = new ConcurrentHashMap<>();

  private Versions(SourceTree tree) {
    files = new BuildFiles(tree);
  }

  public static Versions of(SourceTree tree) {
    return new Versions(tree);
  }

  /** Whether the first of these artifacts whose version is known has reached its release. */
  Optional<Boolean> reaches(List<Formula.Release> releases, String nearPath) {
    return releases.stream()
        .flatMap(
            release ->
                versionOf(release.artifact(), nearPath)
                    .map(version -> compare(version, release.version()) >= 0)
                    .stream())
        .findFirst();
  }

  /**
   * The version, such as {@code 2.4.0}, that the build file nearest above the path gives to the
   * artifact; failing that, the one on which all other build files agree.
   */
  Optional<String> versionOf(String artifact, String nearPath) {
    Map<SourceFile, String> named = mentions.computeIfAbsent(artifact, this::versionsOf);
    return files.above(nearPath).stream()
        .filter(named::containsKey)
        .findFirst()
        .map(named::get)
        .or(
            () ->
                named.values().stream()
                    .findFirst()
                    .filter(one -> Set.copyOf(named.values()).size() == 1));
  }

  /** The deepest file first. */
  private Map<SourceFile, String> versionsOf(String artifact) {
    String name = artifact.replace(":*", "");
    String anyOfGroup = name.equals(artifact) ? "" : "(?::|</groupId>\\s*<artifactId>)[\\w-]+";
    Pattern mention = Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + anyOfGroup + VERSION);
    Map<SourceFile, String> versions = new LinkedHashMap<>();
    for (SourceFile file : files.all()) {
      if (files.text(file).contains(name)) {
        List<SourceFile> scope = files.above(file.path());
        versionIn(file, mention, scope).ifPresent(version -> versions.put(file, version));
      }
    }
    return versions;
  }

  /** Compares as many numbers as the second has, so 2.4.1 is neither below nor above 2.4. */
  private static int compare(String version, String other) {
    String[] mine = version.split("\\.", -1);
    String[] theirs = other.split("\\.", -1);
    for (int i = 0; i < theirs.length; i++) {
      double own = i < mine.length ? Double.parseDouble(mine[i]) : 0;
      int order = Double.compare(own, Double.parseDouble(theirs[i]));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private Optional<String> versionIn(SourceFile file, Pattern mention, List<SourceFile> scope) {
    Matcher found = mention.matcher(files.text(file));
    while (found.find()) {
      Matcher variable = VARIABLE.matcher(found.group(2));
      String version =
          found.group(1) != null
              ? valueOf(found.group(2), scope)
              : variable.matches() ? valueOf(variable.group(1), scope) : found.group(2);
      Matcher number = NUMBER.matcher(version);
      if (number.lookingAt()) {
        return Optional.of(number.group());
      }
    }
    return Optional.empty();
  }

  private String valueOf(String variable, List<SourceFile> scope) {
    Pattern definition =
        Pattern.compile(
            "(?<![\\w-])" + Pattern.quote(variable) + "(?:>|\\s*=\\s*[\"']?)(\\d[^<\"'\\s]*)");
    for (SourceFile file : scope) {
      Matcher found = definition.matcher(files.text(file));
      if (found.find()) {
        return found.group(1);
      }
    }
    return "";
  }
}
