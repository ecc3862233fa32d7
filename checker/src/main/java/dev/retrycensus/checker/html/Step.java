package dev.retrycensus.checker.html;

import dev.retrycensus.checker.gate.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What to do next, and the command for it if there is one. */
record Step(String text, String command) {
  /** In a finding's advice, a command is an indented line below the words that lead to it. */
  static List<Step> in(Finding finding) {
    List<Step> steps = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (String line : finding.advice()) {
      if (line.startsWith(" ")) {
        steps.add(new Step(String.join(" ", words), line.strip()));
        words.clear();
      } else {
        words.add(line);
      }
    }
    if (!words.isEmpty()) {
      steps.add(new Step(String.join(" ", words), ""));
    }
    return steps;
  }

  /** Findings on one site often lead to the same command, which is then given once. */
  static List<Step> in(List<Finding> findings) {
    Set<String> seen = new HashSet<>();
    return findings.stream()
        .flatMap(finding -> in(finding).stream())
        .filter(step -> seen.add(step.command.isEmpty() ? step.text : step.command))
        .toList();
  }
}
