# Ubuntu 20.04, the default, has a Boost and a nlohmann-json that are too old.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    libboost-dev libgmp-dev libmpfr-dev nlohmann-json3-dev zip
COPY . $SRC/plumbline
WORKDIR $SRC/plumbline
COPY .clusterfuzzlite/build.sh $SRC/
