package dev.retrycensus.checker.witness;

import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.facts.Resolution.Unresolved;
import dev.retrycensus.checker.facts.WitnessCount;
import dev.retrycensus.checker.source.Reading;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Spelling;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Witnesses of the form {@code full.key=value} in one .properties or YAML file. */
final class SettingWitnesses {
  private final String path;
  private final Reading reading;
  private final Map<String, List<Setting>> byKey = new HashMap<>();

  /** Documents that override no other: Spring profiles, and Kubernetes objects. */
  private final Set<Integer> standAlone = new HashSet<>();

  SettingWitnesses(SourceFile file) {
    path = file.path();
    reading = Settings.read(path, file.read());
    for (Setting setting : reading.settings()) {
      String key = setting.key();
      byKey.computeIfAbsent(key, first -> new ArrayList<>()).add(setting);
      if (key.startsWith("spring.config.activate.")
          || key.equals("spring.profiles")
          || key.equals("apiVersion")) {
        standAlone.add(setting.document());
      }
    }
  }

  Resolution resolve(Witness witness) {
    String code = witness.code();
    if (reading instanceof Reading.Malformed malformed) {
      return new Unresolved(
          "the file is not well-formed, so its settings cannot be read: " + malformed.fault());
    }
    if (code == null || code.indexOf('=') < 0) {
      return Unresolved.because(
          "a setting is cited with \"code\": \"full.key=value\"",
          Optional.ofNullable(code).flatMap(this::nearest));
    }
    List<Setting> sameKey = new ArrayList<>();
    // A key may hold the sign itself.
    for (int sign = code.indexOf('='); sign >= 0; sign = code.indexOf('=', sign + 1)) {
      sameKey.addAll(byKey.getOrDefault(code.substring(0, sign).strip(), List.of()));
    }
    if (sameKey.isEmpty()) {
      return Unresolved.because("the key is not set", nearest(code));
    }
    List<Integer> lines =
        sameKey.stream()
            .filter(setting -> valueFor(setting, code).orElseThrow().equals(setting.value()))
            .filter(setting -> sameKey.stream().noneMatch(later -> overrides(later, setting)))
            .map(Setting::line)
            .toList();
    if (lines.isEmpty()) {
      Setting last = sameKey.get(sameKey.size() - 1);
      return new Unresolved("line " + last.line() + " gives the key another value", spell(last));
    }
    return WitnessCount.judge(path, lines, witness.count());
  }

  /** The value that the code claims for this setting's key, if it names that key. */
  private static Optional<String> valueFor(Setting setting, String code) {
    String claim = code.strip();
    if (!claim.startsWith(setting.key())) {
      return Optional.empty();
    }
    String rest = claim.substring(setting.key().length()).strip();
    return rest.startsWith("=") ? Optional.of(rest.substring(1).strip()) : Optional.empty();
  }

  private boolean overrides(Setting later, Setting earlier) {
    return later.document() > earlier.document() && !standAlone.contains(later.document());
  }

  private Optional<String> nearest(String code) {
    List<String> all = reading.settings().stream().map(SettingWitnesses::spell).toList();
    String partial = "." + code.strip().replaceFirst("\\s*[:=]\\s*", "=");
    return all.stream()
        .filter(setting -> setting.endsWith(partial))
        .findFirst()
        .or(() -> Spelling.nearest(code, all));
  }

  private static String spell(Setting setting) {
    return setting.key() + "=" + setting.value();
  }
}
