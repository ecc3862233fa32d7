package dev.retrycensus.checker.html;

import dev.retrycensus.checker.gate.LimitTally.Count;
import dev.retrycensus.registry.Labelled;

/** What makes a site worth a look. The first five are the counts that {@code check} prints. */
enum Flag implements Labelled {
  OVER_LIMIT("Over a limit"),
  WAIVED("Limit waived"),
  LIMIT_UNKNOWN("Not known to be within a limit"),
  BACKLOG_OVER("In the backlog and over a limit"),
  UNCLASSIFIED_OVER("No entry and over a limit"),
  CAUTION("Caution"),
  NO_LIMIT_SEEN("No limit seen"),
  UNKNOWN("Not fully worked out"),
  NOTE("Note from check");

  private final String title;

  Flag(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  boolean isOn(Card card) {
    return switch (this) {
      case OVER_LIMIT -> card.isIn(Count.OVER);
      case WAIVED -> card.isIn(Count.WAIVED);
      case LIMIT_UNKNOWN -> card.isIn(Count.UNKNOWN);
      case BACKLOG_OVER -> card.isIn(Count.BACKLOG_OVER);
      case UNCLASSIFIED_OVER -> card.isIn(Count.UNCLASSIFIED_OVER);
      case CAUTION -> !card.behaviour().cautions().isEmpty();
      case NO_LIMIT_SEEN -> card.figures().stream().anyMatch(figure -> figure.cell().endless());
      case UNKNOWN ->
          card.figures().stream().anyMatch(figure -> figure.cell().unknown())
              || (card.mayRetry() && card.hasUnknownProbe());
      case NOTE -> !card.notes().isEmpty();
    };
  }
}
