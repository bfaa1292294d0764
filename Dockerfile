FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --system parlour \
    && install -d -o parlour /data

USER parlour
WORKDIR /data
VOLUME /data
ENTRYPOINT ["parlour"]
