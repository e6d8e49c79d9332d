# docker compose -f deploy/compose/compose.yaml up --build
name: undercroft
services:
  undercroft:
    build: ../..
    image: undercroft
    environment:
      # No TLS or credentials: the port is published on loopback only.
      UNDERCROFT_INSECURE: "true"
    ports:
      - "127.0.0.1:50051:50051"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1g
    stop_grace_period: 25s
    restart: unless-stopped
