package dev.retrycensus.checker.html;

import dev.retrycensus.registry.Labelled;

/** What makes a site worth a look, whatever its standing. */
enum Flag implements Labelled {
  OVER_LIMIT("Over a limit"),
  WAIVED("Limit waived"),
  CAUTION("Caution"),
  NO_LIMIT_SEEN("No limit seen"),
  UNKNOWN("Figure unknown"),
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
      case OVER_LIMIT -> !card.breaches().open().isEmpty();
      case WAIVED -> !card.breaches().waived().isEmpty();
      case CAUTION -> !card.behaviour().cautions().isEmpty();
      case NO_LIMIT_SEEN -> card.figures().stream().anyMatch(figure -> figure.cell().endless());
      case UNKNOWN ->
          card.figures().stream().anyMatch(figure -> figure.cell().unknown())
              || (card.mayRetry() && card.hasUnknownProbe());
      case NOTE -> !card.notes().isEmpty();
    };
  }
}
