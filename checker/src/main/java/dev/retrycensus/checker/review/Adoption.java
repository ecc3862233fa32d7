package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.gate.Recorder;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Registry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Internal: a first registry, with today's sites in the backlog.
 *
 * @param overLimits how many of them are known to be over a limit
 */
public record Adoption(Census census, Registry registry, int overLimits) {
  /** {@code start} has the scope and the limits. */
  public static Adoption of(Census census, Survey survey, Registry start) {
    survey.prepareRecords();
    Recorder recorder = new Recorder(survey);
    Registry.Editor registry = start.edit();
    int over = 0;
    for (Site site : survey.retries().unclassified(survey.drift(start))) {
      registry.put(site.id(), recorder.recorded(Entry.backlog(site.expression()), site));
      over += Breach.unwaived(site, null, start.limits(), survey).isEmpty() ? 0 : 1;
    }
    return new Adoption(census, registry.build(), over);
  }

  /** The registry with limits as a user typed them, each as {@code NAME=VALUE}. */
  public static Registry withLimits(Registry registry, List<String> limits) {
    try {
      return registry.edit().limits(limits).build();
    } catch (IllegalArgumentException malformed) {
      throw new NoVerdictException("limit " + malformed.getMessage(), malformed);
    }
  }

  /** For people. */
  public List<String> lines(Path file, Invocation commands) {
    int sites = registry.entries().size();
    List<String> lines = new ArrayList<>();
    lines.add(Text.coverage(census.coverage()));
    lines.add(
        "Wrote "
            + file
            + ", with "
            + Text.count(sites, "site")
            + " in the backlog: they pass until they get worse.");
    lines.add(
        "Commit it. From now on, `"
            + commands.onTree("check")
            + "` fails on a retry that is new or worse.");
    if (registry.limits().isEmpty()) {
      lines.add(
          "To set limits for all retries: "
              + commands.onTree("init", "--extend", "--limit", "attempts=10,longestWait=5m"));
    } else if (overLimits > 0) {
      lines.add(
          "Over your limits: "
              + overLimits
              + ". That fails once they are reviewed. To see them: "
              + commands.onTree("list", "--over-limit"));
    }
    if (sites > 0) {
      lines.add("To confirm what limits each, the worst first: " + commands.onTree("review"));
    }
    return lines;
  }
}
