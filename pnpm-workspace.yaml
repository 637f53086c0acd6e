packages:
  - packages/*
  - apps/*
  - examples

ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
patchedDependencies:
  pdfjs-dist@5.6.205: patches/pdfjs-dist@5.6.205.patch
