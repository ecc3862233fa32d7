<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.retrycensus</groupId>
    <artifactId>retry-census-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>retry-census-model</artifactId>
  <name>retry-census model</name>
  <description>Retry-After, deadline and replay semantics. Pure, and on the JDK alone.</description>

  <profiles>
    <!-- Mutation testing: mvn -pl model -Ppit test -->
    <profile>
      <id>pit</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <mutationThreshold>90</mutationThreshold>
              <threads>1</threads>
              <jvmArgs>
                <jvmArg>-Djqwik.database=</jvmArg>
              </jvmArgs>
            </configuration>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
