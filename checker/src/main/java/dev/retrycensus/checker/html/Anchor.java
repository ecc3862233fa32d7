package dev.retrycensus.checker.html;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** An element's id on the page: a site's id, after its root if the page has several. */
record Anchor(String id) {
  /** The fragment of a link to it, which the browser decodes to the id. */
  String fragment() {
    return URLEncoder.encode(id, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
