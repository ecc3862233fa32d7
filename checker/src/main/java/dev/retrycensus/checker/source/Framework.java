package dev.retrycensus.checker.source;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whose rules hold for a module's config files. */
public enum Framework {
  /** Also for a module whose build names no framework. */
  SPRING("org.springframework.boot"),
  /** SmallRye Config, as Quarkus sets it up. */
  QUARKUS("io.quarkus"),
  MICRONAUT("io.micronaut", "micronautVersion");

  private static final Pattern KEBAB_CASE = Pattern.compile("([a-z0-9.-]|\\[[^]]*+])*+");
  private static final Pattern BARE_NUMBER = Pattern.compile("[+-]?\\d+");

  @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
  private final List<String> marks;

  Framework(String... marks) {
    this.marks = List.of(marks);
  }

  /** The first that the nearest build file names. */
  static Framework of(BuildFiles build, String path) {
    return build.above(path).stream()
        .map(build::text)
        .flatMap(
            text -> Stream.of(values()).filter(one -> one.marks.stream().anyMatch(text::contains)))
        .findFirst()
        .orElse(SPRING);
  }

  /** A duration as this framework converts it, where no annotation gives the unit. */
  public Optional<Duration> duration(String text) {
    String plain = text.strip();
    return switch (this) {
      case SPRING -> Configuration.duration(plain, TimeUnit.MILLISECONDS);
      // It also takes `1m30s` and `0.5s`, for which it puts `PT` in front.
      case QUARKUS ->
          Configuration.duration(plain, TimeUnit.SECONDS)
              .or(
                  () ->
                      Configuration.duration(
                          "PT" + plain.toUpperCase(Locale.ROOT), TimeUnit.SECONDS));
      case MICRONAUT ->
          Configuration.duration(plain, TimeUnit.MILLISECONDS)
              .filter(any -> !BARE_NUMBER.matcher(plain).matches());
    };
  }

  /** Whether a placeholder, or a lookup, of this key also finds its other spellings. */
  boolean relaxes(String key) {
    return this == MICRONAUT || (this == SPRING && KEBAB_CASE.matcher(key).matches());
  }

  /** What is active where nothing names a profile. */
  String defaultProfile() {
    return this == QUARKUS ? "prod" : "default";
  }

  /** The order of an application's files, under these profiles. */
  Comparator<ConfigFile> weakestFirst(List<String> active) {
    Comparator<ConfigFile> byProfile = Comparator.comparing(file -> active.indexOf(file.profile()));
    // A file that has to be named is the one asked about, so it comes last.
    Comparator<ConfigFile> byName =
        Comparator.comparing((ConfigFile file) -> !file.isLoadedByName())
            .thenComparing(file -> file.base().equals("application"));
    Comparator<ConfigFile> byPlace =
        this == QUARKUS
            ? byName
                .thenComparing(file -> file.location() == ConfigFile.Location.OUTSIDE_IN_CONFIG)
                .thenComparing(file -> file.location() == ConfigFile.Location.PACKAGED)
                .thenComparing(file -> !file.path().endsWith(".properties"))
                .thenComparing(byProfile)
            : byName
                .thenComparing(file -> file.location() != ConfigFile.Location.ELSEWHERE)
                .thenComparing(file -> file.location().isOutside())
                .thenComparing(byProfile)
                .thenComparing(ConfigFile::location)
                .thenComparing(file -> file.path().endsWith(".properties"));
    return byPlace.thenComparing(ConfigFile::path);
  }
}
