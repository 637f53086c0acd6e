packages:
  - packages/*
  - apps/*
  - examples

ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
