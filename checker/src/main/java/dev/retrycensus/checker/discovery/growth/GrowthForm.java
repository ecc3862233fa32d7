package dev.retrycensus.checker.discovery.growth;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.discovery.match.Match;
import java.util.Optional;

/** One way of writing growth. */
interface GrowthForm {
  /** The site or look-alike whose construct is this very node, if it is one. */
  Optional<Match> match(Node node);
}
