# The server and the command line, with only the libraries that they load and the certificates of
# the public authorities: no shell, and not root.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY tools/install.sh tools/packages.txt tools/
RUN tools/install.sh build image
COPY . .
RUN cmake --preset release -DUNDERCROFT_TESTS=OFF \
 && cmake --build build --parallel "$(nproc)" --target undercroft undercroft-server \
 && install -D --strip --target-directory=/image/usr/bin build/bin/undercroft build/bin/undercroft-server \
 && cp --parents /etc/ssl/certs/ca-certificates.crt /usr/share/doc/fonts-dejavu-core/copyright /image \
 && ldd /image/usr/bin/* | grep -v ':$' | grep -o '/[^ ]*' | sort -u \
    | xargs cp --parents --dereference --target-directory=/image

FROM scratch
COPY --from=build /image /
USER 65532:65532
# Beyond loopback the server starts only with TLS and credentials, or with UNDERCROFT_INSECURE=true.
ENV PATH=/usr/bin UNDERCROFT_LISTEN=0.0.0.0:50051 UNDERCROFT_METRICS_LISTEN=127.0.0.1:9090
EXPOSE 50051
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/bin/undercroft-server", "--probe"]
ENTRYPOINT ["/usr/bin/undercroft-server"]
