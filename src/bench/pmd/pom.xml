<?xml version="1.0" encoding="UTF-8"?>
<!-- Only fetches PMD for ../speed; it is no module of the build. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.retrycensus</groupId>
  <artifactId>bench-pmd</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>net.sourceforge.pmd</groupId>
      <artifactId>pmd-java</artifactId>
      <version>7.29.0</version>
    </dependency>
  </dependencies>
</project>
