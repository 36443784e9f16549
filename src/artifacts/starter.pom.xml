<?xml version="1.0" encoding="UTF-8"?>
<!-- The main build makes the jar, fills this in, and installs both. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.carillon</groupId>
  <artifactId>carillon-spring-boot-starter</artifactId>
  <version>${project.version}</version>
  <description>Runs the methods of Spring beans as Carillon jobs</description>

  <dependencies>
    <dependency>
      <groupId>io.carillon</groupId>
      <artifactId>carillon-standalone</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- For typed parameters in an application that has no JSON mapper. Spring Boot sets the versions. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.19.4</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
      <version>2.19.4</version>
    </dependency>
  </dependencies>
</project>
