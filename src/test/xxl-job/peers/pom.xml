<?xml version="1.0" encoding="UTF-8"?>
<!-- Copies one xxl-job-core, with its dependencies, for tests that run it as a separate process. It is never shipped. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.carillon</groupId>
  <artifactId>xxl-job-peers</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>com.xuxueli</groupId>
      <artifactId>xxl-job-core</artifactId>
      <version>${peer}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <configuration>
          <outputDirectory>${peers}/${peer}</outputDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
