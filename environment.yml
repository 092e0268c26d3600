# What the tool needs, from conda-forge. scripts/conda-run makes this environment and builds in it.
name: plumbline
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx
  - cmake >=3.21
  - ninja
  - libboost-headers
  - gmp
  - mpfr
  - cli11
  - fmt
  - nlohmann_json
  - tbb-devel
  - libhwy
