// `npm install git+...` packs the workspace's root, whose `bin` is the bundled command, so it must be built first.
// pnpm runs this script too, on every install, and then there is nothing to do.
import { execSync } from "node:child_process";

if (process.env.npm_config_user_agent?.startsWith("npm/")) {
  // Without a terminal, pnpm replaces the node_modules that npm has just made only when CI is set.
  execSync("npm run setup", { stdio: "inherit", env: { ...process.env, CI: "true" } });
}
