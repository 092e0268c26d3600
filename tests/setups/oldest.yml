# In place of environment.yml: the versions of Ubuntu 22.04, whose Highway is too old to be used.
name: plumbline
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx 11.*
  - cmake 3.22.*
  - ninja 1.10.*
  - boost-cpp 1.74.*
  - gmp 6.2.*
  - mpfr 4.1.*
  - cli11 <2.4
  - fmt 8.1.*
  - nlohmann_json 3.10.5
  - tbb-devel 2021.5.*
