import type { BatchSummary } from "pagewise";
import { tell } from "../terminal.ts";

const BAR_WIDTH = 20;
const REDRAW_MILLISECONDS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** A bar at the foot of stderr, if that is a terminal, with messages above it. */
export class Progress {
  summary: BatchSummary | undefined;
  #started = 0;
  #timer: NodeJS.Timeout | undefined;

  update(summary: BatchSummary): void {
    if (!this.summary) {
      this.#started = performance.now();
      const canRedraw = process.stderr.isTTY && process.env.TERM !== "dumb";
      if (canRedraw) this.#timer = setInterval(() => this.#draw(), REDRAW_MILLISECONDS);
    }
    this.summary = summary;
  }

  tell(message: string): void {
    if (this.#timer) process.stderr.write(CLEAR_LINE);
    tell(message);
  }

  /** Replaces the bar by the summary. */
  end(): void {
    clearInterval(this.#timer);
    if (this.summary) this.tell(closingLine(this.summary, this.#seconds()));
    this.#timer = undefined;
  }

  #seconds(): number {
    return (performance.now() - this.#started) / 1000;
  }

  #draw(): void {
    const line = this.summary ? barLine(this.summary, this.#seconds()) : "";
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }
}

export function barLine({ total, finished, unchanged, failed }: BatchSummary, seconds: number): string {
  const bar = "#".repeat(Math.floor((BAR_WIDTH * finished) / total)).padEnd(BAR_WIDTH, "-");
  const rate = (finished - unchanged) / seconds;
  const parts = [`[${bar}] ${finished}/${total}`];
  if (rate > 0) parts.push(`${rate.toFixed(1)} files/s`, `${duration((total - finished) / rate)} left`);
  if (failed > 0) parts.push(`${failed} failed`);
  return parts.join("  ");
}

export function closingLine(summary: BatchSummary, seconds: number): string {
  const { total, finished, unchanged, ok, damaged, notFound, failed } = summary;
  const counts = Object.entries({ ok, damaged, "not found": notFound, failed, "to do": total - finished })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count} ${name}`);
  const worked = finished - unchanged;
  const effort = [
    ...(worked > 0 ? [`${worked} in ${duration(seconds)} at ${(worked / seconds).toFixed(1)} files/s`] : []),
    ...(unchanged > 0 ? [`${unchanged} unchanged`] : []),
  ];
  return `${total} file${total === 1 ? "" : "s"}: ${counts.join(", ")}${effort.length ? ` (${effort.join(", ")})` : ""}`;
}

function duration(seconds: number): string {
  const whole = Math.ceil(seconds);
  const minutes = Math.floor(whole / 60);
  if (minutes === 0) return `${whole} s`;
  return minutes < 60 ? `${minutes} min ${whole % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
