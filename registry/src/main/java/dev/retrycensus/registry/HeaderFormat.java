package dev.retrycensus.registry;

/** A spelling of the Retry-After header's value that a reader accepts. */
public enum HeaderFormat implements Labelled {
  SECONDS,
  DATE
}
