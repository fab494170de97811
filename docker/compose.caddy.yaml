# The server on a domain, behind Caddy. It takes MINODUEL_DOMAIN and MINODUEL_PASSWORD from docker/.env.
# docker compose -f docker/compose.caddy.yaml up -d
name: minoduel

services:
  server:
    extends:
      file: compose.yaml
      service: server
    environment:
      # Only Caddy and this machine can reach it.
      MINODUEL_LISTEN: 127.0.0.1:7770
      MINODUEL_TRUSTED_PROXIES: 127.0.0.1
      MINODUEL_PUBLIC_URL: https://${MINODUEL_DOMAIN:?put your domain in docker/.env}
      # To let in anyone on the internet, delete this line.
      MINODUEL_PASSWORD: ${MINODUEL_PASSWORD:?put a password for the server in docker/.env}

  caddy:
    image: caddy:2
    # Docker's bridge can hide a player's address, which bans and limits need.
    network_mode: host
    environment:
      MINODUEL_DOMAIN:
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy-data:/data
      - caddy-config:/config
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    restart: unless-stopped

volumes:
  data:
  caddy-data:
  caddy-config:
