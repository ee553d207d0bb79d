FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/saikoro && /opt/saikoro/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 1000 saikoro && install --directory --owner saikoro --mode 700 /data
COPY --from=build /opt/saikoro /opt/saikoro
ENV PATH=/opt/saikoro/bin:$PATH SAIKORO_DATA=/data
USER saikoro
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["saikoro"]
CMD ["serve", "--host", "0.0.0.0"]
