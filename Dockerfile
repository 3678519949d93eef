FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/callbreak \
    && /opt/callbreak/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home callbreak \
    && install -d -o callbreak -g callbreak -m 700 /data
COPY --from=build /opt/callbreak /opt/callbreak
# SQLite rebuilds the database in its temporary folder, and /tmp may be memory.
ENV PATH=/opt/callbreak/bin:$PATH \
    CALLBREAK_DB=/data/callbreak.db \
    NUMBA_CACHE_DIR=/data/numba \
    SQLITE_TMPDIR=/data
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["callbreak"]
