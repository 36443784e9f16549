<?xml version="1.0" encoding="UTF-8"?>
<!-- The main build makes the jar, fills this in, and installs both. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.carillon</groupId>
  <artifactId>carillon-standalone</artifactId>
  <version>${project.version}</version>
  <description>Carillon's executor and client, with private copies of Vert.x and Netty</description>

  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
  </dependencies>
</project>
