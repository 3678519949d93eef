services:
  bot:
    build: .
    env_file: .env
    # These win over .env, whose values are meant for the host.
    environment:
      CALLBREAK_DB: /data/callbreak.db
      CALLBREAK_BACKUP_DIR: /data/backups
      CALLBREAK_METRICS_PORT: "9108"
      CALLBREAK_METRICS_HOST: 127.0.0.1
    volumes:
      - data:/data
    # Safe in a crash loop: the bot rations its own logins.
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection('127.0.0.1', 9108); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)
      interval: 30s
      timeout: 10s
      start_period: 60s
    logging:
      driver: local

volumes:
  data:
