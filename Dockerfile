FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY .mvn .mvn
COPY pom.xml .
COPY sql sql
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -DskipTests package

FROM eclipse-temurin:17-jre
RUN groupadd --gid 10001 carillon \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/carillon --no-create-home --shell /usr/sbin/nologin carillon \
    && install -d -m 700 -o carillon -g carillon /var/lib/carillon
COPY --from=build /build/target/carillon.jar /opt/carillon/carillon.jar
# By number, so that Kubernetes can check runAsNonRoot.
USER 10001:10001
WORKDIR /var/lib/carillon
VOLUME /var/lib/carillon
# Loopback would be out of reach from outside the container. Publishing the port decides who gets in.
ENV CARILLON_HOST=0.0.0.0
EXPOSE 8080
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+UseParallelGC", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/carillon/carillon.jar"]
CMD ["server"]
