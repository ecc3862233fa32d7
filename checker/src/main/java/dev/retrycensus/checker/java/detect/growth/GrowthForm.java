package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.detect.Match;
import java.util.List;
import java.util.Optional;

/** One way of writing growth. */
interface GrowthForm {
  /** The site or look-alike whose construct is this very node, if it is one. */
  Optional<Match> match(Node node);

  /** What the token index asks, to spare the parsing of code in which this form finds no site. */
  List<TokenCondition> onTokens();
}
