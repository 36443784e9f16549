# PostgreSQL, two nodes and an executor. The secrets come from deploy/.env: see docs/deployment.md.
name: carillon

x-carillon: &carillon
  build: ..
  init: true
  restart: unless-stopped
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *carillon
  environment:
    CARILLON_DATABASE: postgresql://carillon:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres:5432/carillon
    CARILLON_ADMIN_TOKEN: ${CARILLON_ADMIN_TOKEN:?set it in deploy/.env}
    CARILLON_ADMIN_PASSWORD: ${CARILLON_ADMIN_PASSWORD:?set it in deploy/.env}
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    # The image promises bash, but no HTTP client.
    test:
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /health/ready HTTP/1.0\r\nHost:127.0.0.1\r\n\r\n' >&3 && head -n 1 <&3 | grep -q ' 200'
    interval: 5s
    timeout: 3s
    start_period: 60s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: carillon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, carillon]
      interval: 2s
      retries: 30

  node-1:
    <<: *node
    hostname: node-1
    ports: ["127.0.0.1:8080:8080"]

  node-2:
    <<: *node
    hostname: node-2
    ports: ["127.0.0.1:8081:8080"]

  executor:
    <<: *carillon
    command: [executor, --scheduler, "http://node-1:8080,http://node-2:8080", --group, examples]
    environment:
      CARILLON_GROUP_TOKEN: ${CARILLON_GROUP_TOKEN:?set it in deploy/.env}
    volumes: ["executor:/var/lib/carillon"]
    depends_on:
      node-1:
        condition: service_healthy

volumes:
  postgres:
  executor:
