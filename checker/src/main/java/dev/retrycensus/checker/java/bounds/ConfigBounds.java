package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.library.ConfigKeys;
import dev.retrycensus.checker.library.LibraryRule;
import dev.retrycensus.checker.library.LibraryRule.Limit;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Witness;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The bounds of a policy in a .properties or YAML file: its sibling keys, or else the defaults. */
final class ConfigBounds {
  private final Construct site;
  private final List<Setting> settings;
  private final List<Setting> own;

  ConfigBounds(Construct site, SourceText text) {
    this.site = site;
    this.settings = Settings.read(site.path(), text).orElse(List.of());
    this.own =
        ConfigKeys.growing(settings).stream()
            .filter(group -> group.stream().anyMatch(setting -> setting.line() == site.line()))
            .findFirst()
            .orElse(List.of());
  }

  Optional<Witness> ownCode() {
    return own.stream().findFirst().map(this::cite);
  }

  Evidence find() {
    Map<Carrier, Lead> best = new EnumMap<>(Carrier.class);
    for (Setting setting : own) {
      for (LibraryRule rule : ConfigKeys.rulesFor(setting)) {
        for (Limit limit : rule.limits()) {
          if (limit instanceof Limit.Setter setter) {
            sibling(setting, setter)
                .ifPresent(
                    key ->
                        best.put(
                            limit.carrier(), lead(limit, key.name() + " is " + key.value(), key)));
          } else if (limit instanceof Limit.Default byDefault) {
            String reason =
                rule.library()
                    + "'s default is "
                    + byDefault.value()
                    + ", unless it is set elsewhere";
            best.putIfAbsent(limit.carrier(), lead(limit, reason, setting));
          }
        }
      }
    }
    return new Evidence(List.copyOf(best.values()), List.of());
  }

  private Optional<Setting> sibling(Setting setting, Limit.Setter setter) {
    String parent = ConfigKeys.plain(setting.key().replaceFirst("[^./]*$", ""));
    return settings.stream()
        .filter(other -> other.document() == setting.document())
        .filter(
            other ->
                setter.names().stream()
                    .anyMatch(
                        name ->
                            ConfigKeys.plain(other.key()).equals(parent + ConfigKeys.plain(name))))
        .findFirst();
  }

  private Lead lead(Limit limit, String reason, Setting cited) {
    List<String> when =
        cited.value().contains("${") ? List.of("the deployment does not override it") : List.of();
    return new Lead(
        limit.carrier(),
        reason,
        when,
        List.of(new Citation(cite(cited), site.path(), cited.line())),
        List.of(),
        Route.HERE);
  }

  private Witness cite(Setting setting) {
    long count =
        settings.stream()
            .filter(
                other -> other.key().equals(setting.key()) && other.value().equals(setting.value()))
            .count();
    return new Witness(
        site.path(), setting.key() + "=" + setting.value(), count > 1 ? (int) count : 0);
  }
}
