# Build from the repository's root: docker build -f docker/Dockerfile -t minoduel .

# Any image with Rust, a musl target of its own architecture and a C compiler for it.
ARG BUILDER=rust:1.95-alpine

FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
RUN target="$(uname -m)-unknown-linux-musl" \
    && cargo build --profile dist --locked --target "$target" -p minoduel-server \
    && mkdir -p /image/data \
    && cp "target/$target/dist/minoduel-server" /image/

FROM scratch
COPY --from=build /image/minoduel-server /minoduel-server
COPY --from=build --chown=10001:10001 /image/data /data
USER 10001:10001
ENV MINODUEL_HOME=/data
VOLUME /data
EXPOSE 7770
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s CMD ["/minoduel-server", "health"]
ENTRYPOINT ["/minoduel-server"]
