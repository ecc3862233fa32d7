package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.detect.Match;
import java.util.Optional;

/** One way of writing growth. */
interface GrowthForm {
  /** The site or look-alike whose construct is this very node, if it is one. */
  Optional<Match> match(Node node);
}
