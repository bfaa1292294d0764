# Two processes and their database. See "Several processes" in docs/running.md.
name: parlour

x-parlour: &parlour
  build: ..
  restart: unless-stopped
  env_file: ../.env
  depends_on:
    database:
      condition: service_healthy

x-database: &database
  DATABASE_URL: postgresql://parlour@database/parlour
  # Apart from the URL, so that it needs no escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Add a POSTGRES_PASSWORD of your choice to .env}

services:
  shard-0:
    <<: *parlour
    environment:
      <<: *database
      PARLOUR_SHARDS: 0/2

  shard-1:
    <<: *parlour
    environment:
      <<: *database
      PARLOUR_SHARDS: 1/2

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username parlour
      interval: 2s
      retries: 30

volumes:
  database:
