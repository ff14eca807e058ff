# Needs REREAD_DOMAIN and POSTGRES_PASSWORD, in the environment or in docker/.env.
name: reread

x-reread: &reread
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://reread:${POSTGRES_PASSWORD:?choose letters and digits}@postgres/reread
    REDIS_URL: redis://redis
    REREAD_URL: https://${REREAD_DOMAIN:?name the site, such as reread.example.org}
    REREAD_MAIL_URL: ${REREAD_MAIL_URL:-}
  volumes:
    - data:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *reread
    command: [reread, serve, --only, web, --host, 0.0.0.0, --processes, "2"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *reread
    command: [reread, serve, --only, worker]
    healthcheck:
      test: [CMD-SHELL, "cat /proc/[0-9]*/cmdline | xargs -0 | grep -q 'reread[.]celery worker'"]
      start_period: 60s

  scheduler:
    <<: *reread
    command: [reread, serve, --only, scheduler]
    healthcheck:
      test: [CMD-SHELL, "cat /proc/[0-9]*/cmdline | xargs -0 | grep -q 'reread[.]celery beat'"]
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: reread
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, reread]
      interval: 5s

  redis: # only wakes workers, so it stores nothing
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy: # gets and renews its own certificate
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${REREAD_DOMAIN}", --to, "web:8000"]
    ports: ["80:80", "443:443"]
    volumes:
      - caddy:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
    depends_on:
      web: { condition: service_healthy }

volumes:
  data:
  postgres:
  caddy:
