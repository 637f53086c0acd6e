import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { Queue, QueueEvents } from "bullmq";
import { Redis } from "ioredis";
import { batch, type Job } from "pagewise";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  MISBEHAVING_PLUGIN,
  outputsOf,
  resultsOf,
  startPagewise,
  treeOf,
  until,
  verdictsOf,
} from "../../../test/support/batch.ts";
import { connect } from "../src/connection.ts";
import { connectQueue, type QueueWorkerOptions, startWorker } from "../src/index.ts";
import { hasRedis, REDIS_PASSWORD, startRedis } from "./redis.ts";

const plugins = [{ module: MISBEHAVING_PLUGIN }];

async function withWorker(url: string, options: QueueWorkerOptions) {
  const worker = await startWorker(url, { workers: 1, ...options });
  onTestFinished(() => worker.close());
}

function inspect(url: string) {
  const connection = new Redis(url);
  onTestFinished(() => connection.disconnect());
  return new Queue("pagewise", { connection }).on("error", () => {});
}

if (!hasRedis) process.stderr.write("Skipping the queue's tests: redis-server is not installed.\n");

describe.skipIf(!hasRedis)("on a real Redis", () => {
  test("a second worker takes over from one that is killed mid-job", async () => {
    const { url } = await startRedis();
    const at = treeOf({ "in/a.txt": "once", "in/b.txt": "two", "in/c/d.txt": "three" });
    const shared = ["--plugin", MISBEHAVING_PLUGIN, "--workers", "1"];
    const worker = () => startPagewise(["worker", "--queue", url, "--stall-time", "2", ...shared], at());
    const command = ["batch", "in/**/*.txt", "--out-dir", "out", ...shared];
    const follower = startPagewise([...command, "--queue", url], at());
    const doomed = worker();
    await until(() => existsSync(at("in/a.txt.pid")));
    const survivor = worker();
    await until(() => resultsOf(at("out")).length === 2);
    doomed.child.kill("SIGKILL");

    expect(await follower.exited).toBe(0);
    expect(outputsOf(at("out"))).toEqual({ "a.txt.txt": "once", "b.txt.txt": "two", "c/d.txt.txt": "three" });
    expect(resultsOf(at("out"))).toHaveLength(3);
    survivor.child.kill("SIGTERM");
    expect(await survivor.exited).toBe(0);

    const local = startPagewise(command, at());
    await local.exited;
    expect(local.err).toContain("3 ok (3 unchanged)");
  });

  test("jobs hold no password, and a stopped batch withdraws them", async () => {
    const { url } = await startRedis();
    const queue = inspect(url);
    const at = treeOf({ a: "locked" });
    const follower = startPagewise(["batch", "a", "--out-dir", "out", "--queue", url, "--password", "hush"], at());
    await until(() => queue.getWaitingCount());
    const jobs = JSON.stringify(await queue.getWaiting());
    expect(jobs).toContain('"format":"text"');
    expect(jobs).not.toMatch(/hush|s3cret/);
    follower.child.kill("SIGINT");
    expect(await follower.exited).toBe(130);
    expect(await queue.getWaitingCount()).toBe(0);
  });

  test("a worker uses its own password, and the lower of the limits", async () => {
    const { url } = await startRedis();
    const at = treeOf({ "in/a": "locked", "in/b": "spin", "in/c": "buffers", "in/d": "exit" });
    await withWorker(url, { roots: [at()], plugins, password: "opensesame", timeLimit: 4 });
    await batch(at("in"), { outDir: at("out"), plugins, memoryLimit: 100, runner: await connectQueue(url) });
    expect(verdictsOf(at("out"))).toEqual({ a: "ok", b: "time-limit", c: "memory-limit", d: "crashed" });
  });

  test("a worker keeps to its roots and its plugins", async () => {
    const { url } = await startRedis();
    const at = treeOf({
      "share/a": "one",
      "share/drafts/.keep": "",
      "share-not/b": "private",
      "share/plugin.mjs": 'throw new Error("loaded");',
    });
    symlinkSync(at("share-not"), at("share/link"));
    await withWorker(url, { roots: [at("share")] });

    let job = {} as Job;
    const spied = await connectQueue(url);
    const run = (given: Job) => {
      job = given;
      return spied.run(given);
    };
    await batch(at("share/a"), { outDir: at("share/out"), runner: { ...spied, run } });
    const runner = await connectQueue(url);
    onTestFinished(() => runner.close());
    const codeOf = async (changes: object) =>
      (await runner.run({ ...job, drafts: at("share/drafts"), ...changes })).error?.code;

    const forbidden = [
      { input: at("share-not/b") },
      { input: `${at("share")}/../share-not/b` },
      { input: at("share/link/b") },
      { input: 0 },
      { drafts: at("share-not") },
      { drafts: at("share/link") },
      { plugins: "other" },
      { plugins: [{ module: at("share/plugin.mjs") }] },
      { options: { sort: "yes" } },
      { timeLimit: -1 },
    ];
    expect(await Promise.all(forbidden.map(codeOf))).toEqual(forbidden.map(() => "refused"));
    expect(await codeOf({ options: { plugins: [{ module: at("share/plugin.mjs") }] } })).toBeUndefined();
    expect(readdirSync(at("share-not"))).toEqual(["b"]);
  });

  test("a batch outlasts a Redis that restarts empty", async () => {
    const first = await startRedis();
    const at = treeOf({ a: "one" });
    const follower = startPagewise(["batch", "a", "--out-dir", "out", "--queue", first.url], at());
    const queue = inspect(first.url);
    await until(() => queue.getWaitingCount());
    await first.stop();
    await withWorker((await startRedis(first.port)).url, { roots: [at()] });
    expect(await follower.exited).toBe(0);
    expect(follower.err).toContain(`lost Redis at 127.0.0.1:${first.port}`);
    expect(outputsOf(at("out"))).toEqual({ "a.txt": "one" });
  });

  test("a batch and a worker can be stopped while Redis is away", async () => {
    const { url, stop } = await startRedis();
    const at = treeOf({ a: "one" });
    const worker = startPagewise(["worker", "--queue", `${url}/1`], at());
    const follower = startPagewise(["batch", "a", "--out-dir", "out", "--queue", url], at());
    const queue = inspect(url);
    await until(async () => worker.err.includes("ready") && (await queue.getWaitingCount()));
    await stop();
    for (const run of [worker, follower]) {
      await until(() => run.err.includes("lost Redis"));
      run.child.kill("SIGINT");
    }
    expect([await worker.exited, await follower.exited]).toEqual([0, 130]);
  });

  test("events are heard though Redis is away as their listener starts", async () => {
    const { url, port, stop } = await startRedis();
    const connection = await connect(url, {});
    onTestFinished(() => connection.disconnect());
    await stop();
    const events = new QueueEvents("pagewise", { connection, lastEventId: "0" }).on("error", () => {});
    onTestFinished(() => events.close());
    const heard = [];
    events.on("waiting", ({ jobId }) => heard.push(jobId));
    await until(() => connection.status === "reconnecting");
    await inspect((await startRedis(port)).url).add("file", {}, { jobId: "a" });
    await expect.poll(() => heard, { timeout: 10_000 }).toEqual(["a"]);
  });

  test("closing a connection ends the copies that BullMQ has made of it", async () => {
    const connection = await connect((await startRedis()).url, {});
    const copy = connection.duplicate();
    await copy.ping();
    connection.disconnect();
    await expect.poll(() => copy.status).toBe("end");
  });

  test("a failure to connect names the server, not the password", async () => {
    const { url, port, stop } = await startRedis();
    const messageFor = (url: string) => connectQueue(url).catch((error) => error.message);
    const wrong = await messageFor(url.replace(REDIS_PASSWORD, "s3cret-guess"));
    const cut = await messageFor(url.replace(REDIS_PASSWORD, "s3cret/guess"));
    expect(await messageFor(`${url}/reports`)).toContain("[/DB]");
    await stop();
    const away = await messageFor(url);
    expect(wrong).toContain(`cannot reach Redis at 127.0.0.1:${port}: WRONGPASS`);
    expect(cut).toContain("percent-encoded");
    expect(away).toContain("ECONNREFUSED");
    expect(wrong + cut + away).not.toContain("s3cret");
  });
});
