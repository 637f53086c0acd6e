import { PagewiseError } from "@pagewise/core";
import { nextTurn, startPool } from "#platform";
import { canCrossThreads } from "../options.ts";
import type { Pool, Reply } from "../workers/protocol.ts";
import type { Made, PageRunner, Step } from "./page-runner.ts";

const PAGES_PER_TASK = 8;
/** How many tasks each thread may be ahead of the output, which bounds memory. */
const TASKS_AHEAD = 4;
/** `auto` believes the pace only after this long: until then the code is still being compiled, on another core. */
const WARM_UP_MS = 700;
/** A worker has to start and compile it all again, which pays only if this much work is left. */
const WORTH_A_WORKER_MS = 2500;
const TURN_EVERY_MS = 20;

interface Slot {
  reply: Promise<Reply>;
  done: boolean;
}

/** Runs a job's steps over pages, on this thread and any workers, and gives the results in order. */
export class Scheduler {
  readonly #runner: PageRunner;
  #pool: Pool | undefined;
  #mayStartPool: boolean;
  #lastTurn = performance.now();

  constructor(runner: PageRunner) {
    const { options, pages } = runner.session;
    this.#runner = runner;
    this.#mayStartPool = pages.kind === "glyphs" && (options.workers ?? 1) !== 1 && canCrossThreads(options);
  }

  async *run<S extends Step>(step: S, positions: readonly number[]): AsyncGenerator<Made[S["make"]]> {
    const started = performance.now();
    for (let done = 0; done < positions.length; done++) {
      if (this.#mayStartPool) await this.#considerPool(done, positions.length - done, performance.now() - started);
      if (this.#pool) {
        yield* this.#share(this.#pool, step, positions.slice(done)) as AsyncGenerator<Made[S["make"]]>;
        return;
      }
      yield (await this.#runHere(step, positions[done])) as Made[S["make"]];
    }
  }

  async close(): Promise<void> {
    await this.#pool?.close();
  }

  async #considerPool(done: number, left: number, elapsed: number): Promise<void> {
    const { session, context } = this.#runner;
    const { workers = 1 } = session.options;
    const pays = workers === "auto" ? elapsed > WARM_UP_MS && (elapsed / done) * left > WORTH_A_WORKER_MS : left > 1;
    if (!pays) return;
    this.#mayStartPool = false;
    const { signal, onWarning, ...options } = session.options;
    const { name, bytes } = context.source;
    const setup = { bytes, options: { ...options, name }, features: [...context.wants] };
    this.#pool = await startPool(setup, workers === "auto" ? workers : Math.min(workers, left));
  }

  async #runHere(step: Step, position: number): Promise<unknown> {
    // Reading never waits for I/O, so timers, signals and workers' replies need a turn now and then.
    if (this.#pool || performance.now() - this.#lastTurn > TURN_EVERY_MS) {
      await nextTurn();
      this.#lastTurn = performance.now();
    }
    this.#runner.session.options.signal?.throwIfAborted();
    return this.#runner.run(step, position);
  }

  /** Keeps the workers supplied, and takes the next task itself whenever no result is due. */
  async *#share(pool: Pool, step: Step, positions: readonly number[]): AsyncGenerator<unknown> {
    const size = Math.min(PAGES_PER_TASK, Math.ceil(positions.length / (4 * (pool.threads + 1))));
    const slots: Slot[] = [];
    let next = 0;
    let atWorkers = 0;
    const hasRoom = (): boolean => next < positions.length && slots.length < TASKS_AHEAD * (pool.threads + 1);
    const take = (): readonly number[] => {
      next += size;
      return positions.slice(next - size, next);
    };
    const supply = (): void => {
      while (atWorkers < 2 * pool.threads && hasRoom()) {
        const slot: Slot = { reply: pool.run({ step, positions: take() }), done: false };
        slots.push(slot);
        atWorkers++;
        void slot.reply.then(() => {
          slot.done = true;
          atWorkers--;
        });
      }
    };
    for (supply(); slots.length > 0; supply()) {
      if (slots[0].done || !hasRoom()) {
        yield* this.#unpack(await (slots.shift() as Slot).reply);
        continue;
      }
      const reply: Reply = { made: [], diagnostics: [] };
      const own = take();
      slots.push({ reply: Promise.resolve(reply), done: true });
      for (const position of own) {
        reply.made.push(await this.#runHere(step, position));
        supply();
      }
    }
  }

  *#unpack({ made, diagnostics, failure }: Reply): Generator<unknown> {
    const { options, reporter } = this.#runner.session;
    options.signal?.throwIfAborted();
    for (const diagnostic of diagnostics) reporter.report(diagnostic);
    yield* made;
    if (failure) throw new PagewiseError(failure.code, failure.reason);
  }
}
