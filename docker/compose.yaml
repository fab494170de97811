# docker compose -f docker/compose.yaml up -d
name: minoduel

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: minoduel
    # mDNS does not cross Docker's bridge, so discovery needs the host's own network.
    network_mode: host
    environment:
      # It is passed on only if it is set, since the server remembers its name.
      MINODUEL_NAME:
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    # Longer than the 60 s that the server gives running matches.
    stop_grace_period: 80s

volumes:
  data:
