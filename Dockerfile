FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --system parlour \
    && install -d -o parlour /data

# Docker restarts a container even when a restart cannot help.
ENV PARLOUR_BAD_TOKEN_WAIT_SECONDS=300

USER parlour
WORKDIR /data
VOLUME /data
ENTRYPOINT ["parlour"]
