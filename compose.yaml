# The ledger behind Caddy, which gets its own certificate. docs/online.md has the steps.
name: napalm-ledger # Fixed, so that a copy in a new folder finds the same volumes.

services:
  ledger:
    build: .
    restart: unless-stopped
    environment:
      NAPALM_LEDGER_URL: ${NAPALM_LEDGER_URL:?Put your https address in .env}
      # Docker picks Caddy's address from these. The ledger publishes no port of its own.
      NAPALM_LEDGER_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      NAPALM_LEDGER_URL: ${NAPALM_LEDGER_URL}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
