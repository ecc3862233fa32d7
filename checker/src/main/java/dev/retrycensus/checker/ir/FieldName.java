package dev.retrycensus.checker.ir;

import java.util.Optional;

/** What a load or a store names. It is looked up when that is first needed. */
public interface FieldName {
  String name();

  /** The simple name of the type that it is written or imported with; else empty. */
  String owner();

  /** Empty unless declared types lead to a declaration in the tree. */
  Optional<Field> field();
}
