# docs/hosting.md says how to write the .env file that this reads.
x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-saikoro: &saikoro
  <<: *service
  build: .
  cap_drop: [ALL]
  environment:
    DATABASE_URL: postgres://saikoro:${POSTGRES_PASSWORD:?set it in .env}@postgres/saikoro
    REDIS_URL: redis://redis
    SAIKORO_DOMAIN: ${SAIKORO_DOMAIN:?set it in .env}
    SAIKORO_HOST_KEY: ${SAIKORO_HOST_KEY:?set it in .env}
    SAIKORO_SECRET_KEY: ${SAIKORO_SECRET_KEY:?set it in .env}
    SAIKORO_LOG_REQUESTS: ${SAIKORO_LOG_REQUESTS:-1}
    SAIKORO_RATE_LIMIT: ${SAIKORO_RATE_LIMIT:-30}

services:
  caddy:
    <<: *service
    image: caddy:2-alpine
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      SAIKORO_DOMAIN: ${SAIKORO_DOMAIN:?set it in .env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
    depends_on:
      app:
        condition: service_healthy

  app:
    <<: *saikoro
    command: [serve, --host, 0.0.0.0, --no-migrate]
    scale: ${SAIKORO_PROCESSES:-2}
    depends_on:
      migrate:
        condition: service_completed_successfully
      redis:
        condition: service_healthy

  migrate:
    <<: *saikoro
    command: [migrate]
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: saikoro
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on its Unix socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, saikoro]
      interval: 5s
      retries: 12

  redis:
    <<: *service
    image: redis:7-alpine
    # It holds nothing that must be kept.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  database:
