package dev.retrycensus.checker.library;

import dev.retrycensus.checker.library.Formula.Version;
import dev.retrycensus.checker.library.FormulaValue.Written;
import dev.retrycensus.checker.library.Limit.InCall;
import dev.retrycensus.checker.source.Application;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Configuration.Entry;
import dev.retrycensus.checker.source.Setting;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Works out what a library does with a policy, by the catalogue's formula for it. */
public final class PolicySchedule {
  private static final String NO_FORMULA = "the catalogue has no formula for this policy";

  private final LibraryRule rule;
  private final Formula formula;
  private final Versions versions;
  private final Written site;

  private PolicySchedule(LibraryRule rule, Versions versions, Written site) {
    this.rule = rule;
    this.formula = Formulas.named(rule.formula());
    this.versions = versions;
    this.site = site;
  }

  /** For a policy that Java code builds. */
  public static PolicyFacts of(PolicyUse use, Versions versions, Configuration configuration) {
    Optional<Integer> found =
        IntStream.range(0, use.calls().size())
            .boxed()
            .filter(i -> !use.calls().get(i).rules().isEmpty())
            .min(Comparator.comparing(i -> Math.abs(use.calls().get(i).line() - use.line())));
    if (found.isEmpty()) {
      return PolicyFacts.unknown(NO_FORMULA);
    }
    Call call = use.calls().get(found.get());
    Optional<LibraryRule> rule =
        call.rules().stream()
            .filter(one -> !CallValues.overloads(Formulas.named(one.formula()), call).isEmpty())
            .max(Comparator.comparing(one -> callsKnownTo(one, use)));
    if (rule.isEmpty()) {
      return PolicyFacts.unknown("the catalogue does not know this overload of " + call.name());
    }
    InCall origin = new InCall(found.get(), InCall.NO_ARGUMENT);
    Written site = new Written(call.name(), "", origin, use.path(), use.line());
    return new PolicySchedule(rule.get(), versions, site).ofCalls(use, found.get(), configuration);
  }

  /** For the site at this line of a config file. */
  public static PolicyFacts ofSetting(
      Configuration configuration, Versions versions, String path, int line) {
    Optional<Setting> found =
        ConfigKeys.growing(configuration.settingsOf(path)).stream()
            .flatMap(List::stream)
            .filter(setting -> setting.line() == line)
            .findFirst();
    if (found.isEmpty()) {
      return PolicyFacts.unknown(NO_FORMULA);
    }
    Setting setting = found.get();
    Written site = KeyValues.written(new Entry(setting.key(), setting.value(), path, line, ""));
    return new PolicySchedule(ConfigKeys.rulesFor(setting).get(0), versions, site)
        .ofKeys(setting, configuration);
  }

  /** Whether the call may mean something to a policy that one of these rules names. */
  public static boolean reads(List<LibraryRule> rules, Call call) {
    return rules.stream()
        .map(rule -> Formulas.named(rule.formula()))
        .anyMatch(
            formula ->
                !CallValues.overloads(formula, call).isEmpty()
                    || CallValues.isBoundary(formula, call, true)
                    || CallValues.isBoundary(formula, call, false));
  }

  /** Whether the setters of such a policy return a copy. */
  public static boolean isImmutable(List<LibraryRule> rules) {
    return rules.stream()
        .allMatch(
            rule -> Formulas.named(rule.formula()).first(Formula.Immutable.class).isPresent());
  }

  /** Two libraries may share a method's name, and a file may import both. */
  private static long callsKnownTo(LibraryRule rule, PolicyUse use) {
    Formula formula = Formulas.named(rule.formula());
    return use.calls().stream()
        .filter(call -> !CallValues.overloads(formula, call).isEmpty())
        .count();
  }

  private PolicyFacts ofCalls(PolicyUse use, int own, Configuration configuration) {
    List<Integer> twins =
        IntStream.range(0, use.calls().size())
            .filter(i -> formula.first(Formula.MayRepeat.class).isPresent())
            .filter(i -> use.calls().get(i).rules().contains(rule))
            .boxed()
            .toList();
    int from =
        twins.stream().anyMatch(i -> i < own)
            ? own
            : IntStream.rangeClosed(0, own)
                .filter(i -> CallValues.isBoundary(formula, use.calls().get(i), true))
                .max()
                .orElse(0);
    int to =
        IntStream.range(own + 1, use.calls().size())
            .filter(
                i -> twins.contains(i) || CallValues.isBoundary(formula, use.calls().get(i), false))
            .findFirst()
            .orElse(use.calls().size());
    Map<String, PolicyFacts> cases = new LinkedHashMap<>();
    Set<String> profiles = new TreeSet<>();
    forEach(
        profiles,
        profile -> {
          CallValues values = new CallValues(use, configuration, profile, profiles);
          cases.put(
              nameOf(profile),
              assess(
                  (variables, questions) ->
                      IntStream.range(from, to)
                          .forEach(i -> values.bind(i, formula, variables, questions))));
        });
    return JoinedFacts.worst(cases);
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
                  .filter(entry -> cases.isEmpty() || rule.implied() || isSite(entry));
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
          bind.accept(variables, questions);
          return Assessment.of(rule.library(), formula, variables, site);
        });
  }

  private void declare(Version version, FormulaVariables variables, OpenQuestions questions) {
    Optional<Boolean> reached = versions.reaches(version.since(), site.path());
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
