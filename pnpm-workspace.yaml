packages:
  - packages/*
  - apps/*

ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
