package dev.retrycensus.checker.library;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Questions that the tree leaves open, such as which overload or release is meant. The work is done
 * once for each set of answers, and only what all of them agree on is reported.
 */
final class OpenQuestions {
  private static final int MOST_OUTCOMES = 32;

  private final List<Integer> answers = new ArrayList<>();
  private final List<Integer> options = new ArrayList<>();
  private final Set<String> questions = new LinkedHashSet<>();
  private int asked;

  private OpenQuestions() {}

  static PolicyFacts agreedBy(Function<OpenQuestions, PolicyFacts> work) {
    OpenQuestions search = new OpenQuestions();
    List<PolicyFacts> outcomes = new ArrayList<>();
    do {
      outcomes.add(work.apply(search));
    } while (search.advance() && outcomes.size() <= MOST_OUTCOMES);
    String open = String.join(", and on ", search.questions);
    return outcomes.size() > MOST_OUTCOMES
        ? PolicyFacts.unknown("the schedule depends on " + open)
        : JoinedFacts.agreed(outcomes, open);
  }

  /** An index below {@code count}. The question ends "the first wait depends on ...". */
  int choose(int count, String question) {
    if (count == 1) {
      return 0;
    }
    questions.add(question);
    if (asked == answers.size()) {
      answers.add(0);
      options.add(count);
    }
    return answers.get(asked++);
  }

  private boolean advance() {
    asked = 0;
    for (int last = answers.size() - 1; last >= 0; last--) {
      if (answers.get(last) + 1 < options.get(last)) {
        answers.set(last, answers.get(last) + 1);
        return true;
      }
      answers.remove(last);
      options.remove(last);
    }
    return false;
  }
}
