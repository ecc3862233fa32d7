<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId>
  <artifactId>shop</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>core</module>
    <module>app</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.retrycensus</groupId>
        <artifactId>retry-census-maven-plugin</artifactId>
        <version>@version@</version>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
            <configuration>
              <also>
                <report>sarif=target/census.sarif</report>
              </also>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
