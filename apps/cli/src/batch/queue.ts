import { PagewiseError } from "pagewise";

/** The optional package that holds all of Redis. */
export async function loadQueue(): Promise<typeof import("@pagewise/queue")> {
  try {
    return await import("@pagewise/queue");
  } catch (cause) {
    if (!/MODULE_NOT_FOUND$/.test(String((cause as NodeJS.ErrnoException).code))) throw cause;
    const remedy = "install it beside the command with `npm install @pagewise/queue`";
    throw new PagewiseError("usage", `--queue needs the package @pagewise/queue; ${remedy}`, { cause });
  }
}
