package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.java.cite.Places;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.library.ConfigKeys;
import dev.retrycensus.checker.library.PolicySchedule;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The normal form of a policy in a config file: what each profile makes of it, and the settings
 * that it may be given.
 */
final class SettingForms {
  private SettingForms() {}

  static SliceForm of(Construct site, Workspace workspace, Configuration configuration) {
    Set<String> texts = new TreeSet<>();
    Places places = new Places();
    // Inherited settings, and those behind a placeholder, show here.
    Schedule schedule =
        PolicySchedule.ofSetting(
                LibraryPolicies.contextOf(workspace, configuration), site.path(), site.line())
            .schedule();
    for (Schedule one :
        Stream.concat(Stream.of(schedule), schedule.cases().stream().map(Schedule.Case::schedule))
            .toList()) {
      texts.add(one.figures() + " " + one.jitter());
    }
    schedule.restsOn().forEach(input -> places.add(input.path(), input.line(), input.text()));
    Setting own =
        configuration.settingsOf(site.path()).stream()
            .filter(setting -> setting.line() == site.line())
            .findFirst()
            .orElseThrow();
    String prefix = ConfigKeys.policyOf(own.key());
    for (Configuration.Entry entry : configuration.applicationOf(site.path()).under(prefix)) {
      String name = entry.key().substring(entry.key().lastIndexOf('.') + 1);
      if (BoundWords.isSetting(name)
          || Words.of(name).has("enabled")
          || Words.of(name).has("base")
          || entry.isUnparsed()
          || entry.line() == site.line()) {
        texts.add(
            Configuration.relaxed(entry.key()) + "=" + Configuration.normalValue(entry.value()));
        places.add(entry.path(), entry.line(), entry.key() + entry.value());
      }
    }
    return new SliceForm(Digest.of(texts.toString()), "", places.parts(), usesOf(own, workspace));
  }

  /** A policy that has a name applies only where code asks for it by that name. */
  private static Set<String> usesOf(Setting setting, Workspace workspace) {
    Optional<String> literal = ConfigKeys.instanceOf(setting.key()).map(name -> '"' + name + '"');
    return literal.stream()
        .flatMap(
            name ->
                workspace.mentioning(Set.of(name)).stream()
                    .flatMap(file -> workspace.java(file).members().stream())
                    .filter(
                        member ->
                            member.mayMention(name::equals)
                                && (member.kind() == Member.Kind.FIELD
                                    || member.mayMention(Names::speaksOfRetry)))
                    .map(member -> member.type().name()))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
