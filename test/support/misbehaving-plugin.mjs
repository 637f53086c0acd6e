import { existsSync, writeFileSync } from "node:fs";

const kept = [];
const hoard = (make) => {
  for (let i = 0; i < 100; i++) kept.push(make());
};
const spin = () => {
  for (;;);
};

const DEEDS = {
  spin,
  sleep: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  heap: () => hoard(() => new Array(2e6).fill(1.5)),
  /** Too large for V8 to stop just the thread. */
  leap: () => hoard(() => new Array(3e7).fill(1.5)),
  buffers() {
    for (let i = 0; i < 30; i++) kept.push(Buffer.alloc(2 ** 24, 1));
    spin();
  },
  leak() {
    kept.push(Buffer.alloc(120 * 2 ** 20, 1));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  },
  exit: () => process.exit(1),
  kill: () => process.kill(process.pid, "SIGKILL"),
  /** Hangs the first time only, and leaves its process's id beside the input. */
  once({ source }) {
    const mark = `${source.name}.pid`;
    if (existsSync(mark)) return;
    writeFileSync(mark, String(process.pid));
    spin();
  },
  locked({ options }) {
    if (options.password === "opensesame") return;
    const reason = "it needs a password";
    throw Object.assign(new Error(reason), { name: "PagewiseError", code: "password-required", reason, file: "it" });
  },
  lose({ report }) {
    for (const page of [0, 2]) report({ severity: "loss", code: "lost-stream", message: "a stream is cut", page });
  },
};

/** Does to a text file what its first word says. */
export default () => ({
  name: "misbehave",
  pagePass: (_, context) => DEEDS[/^\w*/.exec(Buffer.from(context.source.bytes).toString())[0]]?.(context),
});
