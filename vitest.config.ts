import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    // Some tests start whole processes, on machines that may be busy.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
