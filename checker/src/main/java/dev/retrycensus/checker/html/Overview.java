package dev.retrycensus.checker.html;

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
 * @param withoutSite how many entries have no site
 */
record Overview(List<Card> cards, int withoutSite) {

  /** A stretch of the progress bar, which is as long as there are sites. */
  record Share(Standing standing, int start, int count) {}

  record Tally(String label, int count) {}

  record Row(Lifetime lifetime, List<Tally> cells) {}

  record Flagged(Flag flag, int count) {}

  int total() {
    return cards.size();
  }

  int reviewed() {
    return count(card -> card.standing().isReviewed());
  }

  int failing() {
    return count(Standing.FAILING);
  }

  int toReview() {
    return count(Standing.UNCLASSIFIED) + backlog();
  }

  int persisted() {
    return count(Card::persisted);
  }

  int risks() {
    return count(Standing.ACCEPTED_RISK);
  }

  int backlog() {
    return count(Standing.BACKLOG);
  }

  List<Share> shares() {
    List<Share> shares = new ArrayList<>();
    int start = 0;
    for (Standing standing :
        List.of(
            Standing.BOUNDED,
            Standing.CONDITIONAL,
            Standing.CALLERS,
            Standing.NO_WAIT,
            Standing.NOT_A_RETRY,
            Standing.ACCEPTED_RISK,
            Standing.BACKLOG,
            Standing.UNCLASSIFIED,
            Standing.FAILING)) {
      int count = count(standing);
      if (count > 0) {
        shares.add(new Share(standing, start, count));
      }
      start += count;
    }
    return shares;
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

  int count(Standing standing) {
    return count(card -> card.standing() == standing);
  }

  int count(Predicate<Card> test) {
    return (int) cards.stream().filter(test).count();
  }
}
