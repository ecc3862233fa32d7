<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.retrycensus</groupId>
    <artifactId>retry-census-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>retry-census-model</artifactId>
  <name>retry-census model</name>
  <description>Retry-After, deadline and replay semantics. Pure, and on the JDK alone.</description>
</project>
