FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/reread && /opt/reread/bin/pip install --no-cache-dir --require-hashes -r docker/requirements.txt
RUN /opt/reread/bin/pip install --no-cache-dir --no-deps .

FROM python:3.12-slim
RUN useradd --system --uid 10001 reread && install --directory --owner reread --mode 700 /data
COPY --from=build /opt/reread /opt/reread
ENV PATH=/opt/reread/bin:$PATH REREAD_DATA_DIR=/data
USER reread
VOLUME /data
EXPOSE 8000
CMD ["reread", "serve", "--host", "0.0.0.0"]
