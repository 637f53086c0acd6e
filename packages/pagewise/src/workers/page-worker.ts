import { type Diagnostic, isPagewiseError } from "@pagewise/core";
import { workerData } from "piscina";
import { PageRunner } from "../pipeline/page-runner.ts";
import { openSession } from "../pipeline/session.ts";
import type { PoolSetup, Reply, Task } from "./protocol.ts";

const { bytes, options, features }: PoolSetup = workerData;
const diagnostics: Diagnostic[] = [];
let opening: Promise<PageRunner> | undefined;
let lastTask: Promise<unknown> = Promise.resolve();

async function openRunner(): Promise<PageRunner> {
  const session = await openSession(bytes, { ...options, onWarning: (warning) => diagnostics.push(warning) });
  return new PageRunner(session, features);
}

async function work({ step, positions }: Task): Promise<Reply> {
  const made: unknown[] = [];
  try {
    opening ??= openRunner();
    const runner = await opening;
    for (const position of positions) made.push(await runner.run(step, position));
    return { made, diagnostics: diagnostics.splice(0) };
  } catch (error) {
    if (!isPagewiseError(error)) throw error;
    return { made, diagnostics: diagnostics.splice(0), failure: { code: error.code, reason: error.reason } };
  }
}

/** Tasks take turns, so that each reply holds its own diagnostics. */
export default function runTask(task: Task): Promise<Reply> {
  const reply = lastTask.then(() => work(task));
  lastTask = reply;
  return reply;
}
