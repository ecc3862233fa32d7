package dev.retrycensus.checker.html;

import dev.retrycensus.checker.explain.Risk;
import dev.retrycensus.checker.gate.CountedSite;
import dev.retrycensus.checker.gate.CountedSite.Review;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The counts at the top of the page. Each is the number of cards that its filter leaves.
 *
 * @param cards one for each {@link CountedSite}, so that the counts are those of {@code check}
 * @param withoutSite how many entries have no site
 * @param failing how many entries with a site have a finding
 */
record Overview(List<Card> cards, int withoutSite, int failing) {

  /** A stretch of the progress bar, which is as long as there are sites. */
  record Share(Review review, int start, int count) {
    String title() {
      return switch (review) {
        case CLASSIFIED -> "Classified";
        case ACCEPTED_RISK -> "Accepted risk";
        case BACKLOG -> "In the backlog";
        case UNCLASSIFIED -> "No entry";
      };
    }
  }

  record Stood(Standing standing, int count) {}

  record Tally(String label, int count) {}

  record Row(Lifetime lifetime, List<Tally> cells) {}

  record Flagged(Flag flag, int count) {}

  int total() {
    return cards.size();
  }

  int toReview() {
    return count(Review.UNCLASSIFIED) + count(Review.BACKLOG);
  }

  int persisted() {
    return count(Card::persisted);
  }

  List<Share> shares() {
    List<Share> shares = new ArrayList<>();
    int start = 0;
    for (Review review : Review.values()) {
      int count = count(review);
      if (count > 0) {
        shares.add(new Share(review, start, count));
      }
      start += count;
    }
    return shares;
  }

  List<Standing> standings() {
    return cards.stream().map(Card::standing).distinct().sorted().toList();
  }

  /** What the classified sites were found to be. The others have their count among the shares. */
  List<Stood> verdicts() {
    return standings().stream()
        .filter(standing -> standing.isReviewed() && standing != Standing.ACCEPTED_RISK)
        .map(standing -> new Stood(standing, count(standing)))
        .toList();
  }

  List<Risk.Level> levels() {
    return cards.stream()
        .flatMap(card -> card.row().risk().stream())
        .map(Risk::level)
        .distinct()
        .toList();
  }

  List<Flagged> flagged() {
    return Stream.of(Flag.values())
        .map(flag -> new Flagged(flag, count(flag::isOn)))
        .filter(flagged -> flagged.count() > 0)
        .toList();
  }

  boolean hasBounds() {
    return count(card -> !card.carriers().isEmpty()) > 0 || hasBases();
  }

  List<Carrier> columns() {
    return List.of(Carrier.values());
  }

  List<Row> rows() {
    return Stream.of(Lifetime.values())
        .map(
            lifetime ->
                new Row(
                    lifetime,
                    tally(
                        Carrier.values(),
                        (card, carrier) ->
                            card.lifetime() == lifetime && card.carriers().contains(carrier))))
        .toList();
  }

  List<Tally> families() {
    return present(tally(Family.values(), (card, family) -> card.site().family() == family));
  }

  List<Tally> bases() {
    return present(tally(Replay.Basis.values(), (card, basis) -> card.basis() == basis));
  }

  boolean hasBases() {
    return !bases().isEmpty();
  }

  private <T extends Labelled> List<Tally> tally(T[] values, BiPredicate<Card, T> has) {
    return Stream.of(values)
        .map(value -> new Tally(value.label(), count(card -> has.test(card, value))))
        .toList();
  }

  private static List<Tally> present(List<Tally> tallies) {
    return tallies.stream().filter(tally -> tally.count() > 0).toList();
  }

  int count(Review review) {
    return count(card -> card.counted() != null && card.counted().review() == review);
  }

  int count(Standing standing) {
    return count(card -> card.standing() == standing);
  }

  int count(Predicate<Card> test) {
    return (int) cards.stream().filter(test).count();
  }
}
