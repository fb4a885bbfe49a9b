# Two bot processes that share the gateway, on one PostgreSQL.
# Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up --detach

x-bot: &bot
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
  DATABASE_URL: postgresql://sidespeak:${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}@postgres/sidespeak
  SHARD_COUNT: "2"

services:
  shard-0:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "0"

  shard-1:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "1"

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sidespeak
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - campaigns:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sidespeak]
      interval: 5s
      retries: 12

volumes:
  campaigns:
