import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { onTestFinished } from "vitest";
import { until } from "../../../test/support/batch.ts";
import { scratchFolder } from "../../../test/support/files.ts";

export const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;
export const REDIS_PASSWORD = "s3cret-of-redis";

/** A server of the running test's own, on loopback. */
export async function startRedis(port?: number) {
  port ??= await freePort();
  const settings = { port, bind: "127.0.0.1", save: "", requirepass: REDIS_PASSWORD, dir: scratchFolder() };
  const server = spawn(
    "redis-server",
    Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
  );
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill("SIGKILL");
    await exited;
  };
  onTestFinished(stop);
  let log = "";
  server.stdout.on("data", (text) => {
    log += text;
  });
  await until(() => /ready to accept/i.test(log));
  return { url: `redis://:${REDIS_PASSWORD}@127.0.0.1:${port}`, port, stop };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
