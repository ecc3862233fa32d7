package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.library.Formula.Version;
import dev.retrycensus.checker.library.FormulaValue.Written;
import dev.retrycensus.checker.library.Limit.InCall;
import dev.retrycensus.checker.source.Application;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Configuration.Entry;
import dev.retrycensus.checker.source.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Works out what a library does with a policy, by the catalogue's formula for it. */
public final class PolicySchedule {
  private static final String NO_FORMULA = "the catalogue has no formula for this policy";

  private final LibraryRule rule;
  private final Formula formula;
  private final PolicyContext context;
  private final Written site;

  private PolicySchedule(LibraryRule rule, PolicyContext context, Written site) {
    this.rule = rule;
    this.formula = Formulas.named(rule.formula());
    this.context = context;
    this.site = site;
  }

  /** For a policy that Java code builds. */
  public static PolicyFacts of(PolicyUse use, PolicyContext context) {
    Call own = use.calls().get(use.own());
    return PolicyExtent.of(use)
        .map(extent -> new PolicySchedule(extent.rule(), context, siteOf(use)).ofCalls(use, extent))
        .orElseGet(
            () ->
                PolicyFacts.unknown(
                    own.rules().isEmpty()
                        ? NO_FORMULA
                        : "the catalogue does not know this overload of " + own.name()));
  }

  /** Whether the calls alone leave one attempt, whatever the settings and the releases. */
  public static boolean isSwitchedOff(PolicyUse use) {
    CallValues values = new CallValues(use, null, "", new HashSet<>());
    return PolicyExtent.of(use)
        .map(
            extent ->
                OpenQuestions.agreedBy(
                    questions -> {
                      FormulaVariables variables = new FormulaVariables();
                      values.bind(extent, variables, questions);
                      return Assessment.of(extent.rule(), extent.formula(), variables, siteOf(use));
                    }))
        .filter(facts -> facts.schedule().attempts().equals(Figure.of(1)))
        .isPresent();
  }

  /** For the site at this line of a config file. */
  public static PolicyFacts ofSetting(PolicyContext context, String path, int line) {
    for (ConfigKeys.Block block : ConfigKeys.policies(context.configuration().settingsOf(path))) {
      Setting setting = block.settings().get(0);
      if (setting.line() == line) {
        Written site = KeyValues.written(new Entry(setting.key(), setting.value(), path, line, ""));
        return new PolicySchedule(block.rule(), context, site)
            .ofKeys(setting, context.configuration());
      }
    }
    return PolicyFacts.unknown(NO_FORMULA);
  }

  private static Written siteOf(PolicyUse use) {
    return new Written(
        use.calls().get(use.own()).name(),
        "",
        new InCall(use.own(), InCall.NO_ARGUMENT),
        use.path(),
        use.line());
  }

  private PolicyFacts ofCalls(PolicyUse use, PolicyExtent extent) {
    Map<String, PolicyFacts> cases = new LinkedHashMap<>();
    Set<String> profiles = new TreeSet<>();
    forEach(
        profiles,
        profile -> {
          CallValues values = new CallValues(use, context.configuration(), profile, profiles);
          cases.put(
              nameOf(profile),
              assess(
                  (variables, questions) -> {
                    values.bind(extent, variables, questions);
                    lookUp(use, profile, profiles, variables);
                  }));
        });
    return JoinedFacts.worst(cases);
  }

  /** Adds the keys that the calls ask for, as an annotation does that names its instance. */
  private void lookUp(
      PolicyUse use, String profile, Set<String> profiles, FormulaVariables variables) {
    for (Formula.LooksUp lookup : formula.all(Formula.LooksUp.class)) {
      for (Call call : use.calls()) {
        if (!CallValues.mayBe(lookup.call(), call)) {
          continue;
        }
        Configuration configuration = context.configuration();
        Object given = call.arguments().isEmpty() ? "" : call.arguments().get(0).value();
        String name =
            given instanceof String text
                ? configuration.resolve(text, use.path(), profile, new ArrayList<>())
                : "#";
        if (name.contains("#") || name.contains("$")) {
          variables.makeUnknown("the name of its settings is not known");
        } else {
          Formula keys = Formulas.named(lookup.formula());
          String prefix =
              Configuration.relaxed(lookup.prefix() + "." + (name.isEmpty() ? "" : name + "."));
          List<String> homes = KeyValues.filesThatSet(keys, prefix, configuration, use.path());
          if (homes.stream()
                  .map(path -> configuration.applicationOf(path).under(prefix))
                  .distinct()
                  .count()
              > 1) {
            variables.makeUnknown("several applications give it settings");
          }
          new KeyValues(
                  keys,
                  configuration.applicationOf(homes.isEmpty() ? use.path() : homes.get(0)),
                  profile,
                  profiles)
              .bind(prefix, variables);
        }
      }
    }
  }

  private PolicyFacts ofKeys(Setting setting, Configuration configuration) {
    Application application = configuration.applicationOf(site.path());
    String key = ConfigKeys.withoutProfile(setting.key());
    Map<String, PolicyFacts> cases = new LinkedHashMap<>();
    Set<String> profiles = new TreeSet<>(application.profilesOf(site.path(), setting));
    forEach(
        profiles,
        profile -> {
          KeyValues values = new KeyValues(formula, application, profile, profiles);
          Optional<Entry> inForce =
              values
                  .inForce(key)
                  .filter(entry -> application.isActive(site.path(), setting, profile))
                  // A profile that sets the switch anew has a site of its own, or no growth.
                  .filter(
                      entry -> cases.isEmpty() || rule.implied() || !rule.grows() || isSite(entry));
          inForce.ifPresent(entry -> addCases(key, entry, values, cases));
        });
    return cases.isEmpty()
        ? PolicyFacts.unknown("no profile loads this setting")
        : JoinedFacts.worst(cases);
  }

  private boolean isSite(Entry entry) {
    return entry.path().equals(site.path()) && entry.line() == site.line();
  }

  private void addCases(String key, Entry entry, KeyValues values, Map<String, PolicyFacts> cases) {
    String profile = nameOf(entry.profile());
    Optional<String> prefix = KeyValues.prefixOf(key, formula);
    if (prefix.isEmpty()) {
      cases.put(profile, assess((variables, questions) -> values.bindShortcut(entry, variables)));
      return;
    }
    for (String user : values.usersOf(prefix.get(), key)) {
      String heir = user.replaceFirst(".*\\.([^.]+)\\.$", "$1");
      cases.put(
          user.equals(prefix.get()) ? profile : heir + ", " + profile,
          assess((variables, questions) -> values.bind(user, variables)));
    }
  }

  private PolicyFacts assess(BiConsumer<FormulaVariables, OpenQuestions> bind) {
    return OpenQuestions.agreedBy(
        questions -> {
          FormulaVariables variables = new FormulaVariables();
          formula.all(Version.class).forEach(version -> declare(version, variables, questions));
          for (Formula.Mentions words : formula.all(Formula.Mentions.class)) {
            variables.setOnDemand(
                words.variable(),
                () -> FormulaValue.ofLibrary(context.mentions().test(words.words()) ? 1 : 0));
          }
          bind.accept(variables, questions);
          return Assessment.of(rule, formula, variables, site);
        });
  }

  private void declare(Version version, FormulaVariables variables, OpenQuestions questions) {
    Optional<Boolean> reached = context.versions().reaches(version.since(), site.path());
    String question = "whether this is " + version.product() + ", which no build file shows";
    reached.ifPresent(is -> variables.set(version.variable(), FormulaValue.ofLibrary(is ? 1 : 0)));
    variables.setOnDemand(
        version.variable(), () -> FormulaValue.ofLibrary(questions.choose(2, question)));
  }

  /** The default profile, and then each that the work adds to the set. */
  private static void forEach(Set<String> profiles, Consumer<String> work) {
    profiles.add("");
    Set<String> done = new HashSet<>();
    while (!done.containsAll(profiles)) {
      List.copyOf(profiles).stream().filter(done::add).forEach(work);
    }
  }

  private static String nameOf(String profile) {
    return profile.isEmpty() ? "the default profile" : "profile " + profile;
  }
}
