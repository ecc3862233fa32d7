<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.retrycensus</groupId>
    <artifactId>retry-census-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>retry-census-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>retry-census Maven plugin</name>
  <description>Keeps a census of retry backoff in Java code, and fails the build on drift.</description>

  <prerequisites>
    <maven>${oldest-maven.version}</maven>
  </prerequisites>

  <properties>
    <oldest-maven.version>3.8.1</oldest-maven.version>
    <plugin-tools.version>3.16.0</plugin-tools.version>
    <test.repository>${project.build.directory}/test-repository</test.repository>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.retrycensus</groupId>
      <artifactId>retry-census-checker</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>${oldest-maven.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${oldest-maven.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>org.apache.maven.shared</groupId>
      <artifactId>maven-invoker</artifactId>
      <version>3.3.0</version>
      <scope>test</scope>
    </dependency>
    <!-- The invoker needs a newer one than maven-core brings. -->
    <dependency>
      <groupId>org.apache.maven.shared</groupId>
      <artifactId>maven-shared-utils</artifactId>
      <version>3.4.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>1.7.36</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>retry-census</goalPrefix>
          <extractors>
            <extractor>java-annotations</extractor>
          </extractors>
          <mojoDependencies/>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>invoker-tests</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <!-- The builds under test have a local repository of their own. -->
          <plugin>
            <artifactId>maven-invoker-plugin</artifactId>
            <version>3.10.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>install</goal>
                </goals>
                <configuration>
                  <localRepositoryPath>${test.repository}</localRepositoryPath>
                  <scope>runtime</scope>
                  <extraArtifacts>
                    <!-- Maven 3.8 adds it to every plugin. -->
                    <extraArtifact>org.codehaus.plexus:plexus-utils:1.1</extraArtifact>
                  </extraArtifacts>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <maven.home>${maven.home}</maven.home>
                <outer.repository>${settings.localRepository}</outer.repository>
                <test.repository>${test.repository}</test.repository>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
