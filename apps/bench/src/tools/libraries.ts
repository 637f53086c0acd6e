import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Settings, Tool } from "../types.ts";
import type { Request } from "./driver.ts";
import { execute, isInstalled, onOneCore } from "./processes.ts";

/** A library that a driver process loads and times. */
function library(name: string, install: string, passesAtMost: number, driver: (settings: Settings) => string[]): Tool {
  return {
    name,
    install,
    async measure(job, items, settings) {
      const [requestPath, replyPath] = ["request.json", "reply.json"].map((file) => join(settings.scratch, file));
      const request: Request = { tool: name, job, items, passes: Math.min(settings.passes, passesAtMost) };
      writeFileSync(requestPath, JSON.stringify(request));
      rmSync(replyPath, { force: true });
      const command = [...driver(settings), requestPath, replyPath];
      if (!isInstalled(command[0])) return undefined;
      const { code, stderr } = await execute(onOneCore(command), { cwd: settings.nodePeers });
      if (code !== 0) throw new Error(`${name} failed: ${stderr}`);
      return existsSync(replyPath) ? JSON.parse(readFileSync(replyPath, "utf8")) : undefined;
    },
  };
}

function nodeLibrary(name: string, npmName: string, passesAtMost = Number.POSITIVE_INFINITY): Tool {
  // Only an import() written in the evaluated script resolves from the peers' folder.
  const driverUrl = JSON.stringify(new URL("./driver.js", import.meta.url));
  const script = `await (await import(${driverUrl})).drive(...process.argv.slice(1), (name) => import(name))`;
  const install = `npm install --prefix DIR ${npmName}, then pass --node-peers DIR`;
  return library(name, install, passesAtMost, () => [process.execPath, "--input-type=module", "-e", script]);
}

function pythonLibrary(name: string, passesAtMost: number, installer = "conda install -c conda-forge"): Tool {
  const script = fileURLToPath(new URL("../peers.py", import.meta.url));
  const install = `${installer} ${name}, then pass --python PATH`;
  return library(name, install, passesAtMost, ({ python }) => [python, script]);
}

// Native and Python code has no warm-up to speak of, so it gets fewer passes; the slowest get one.
export const pagewise: Tool = nodeLibrary("pagewise", "pagewise");
export const htmlparser2: Tool = nodeLibrary("htmlparser2", "htmlparser2");
export const pdfJs: Tool = nodeLibrary("pdf.js", "pdfjs-dist@5.6.205", 2);
export const liteparse: Tool = nodeLibrary("liteparse", "@llamaindex/liteparse", 2);
export const pdfInspector: Tool = nodeLibrary("pdf-inspector", "@firecrawl/pdf-inspector", 2);
export const pymupdf: Tool = pythonLibrary("pymupdf", 2);
export const pypdfium2: Tool = pythonLibrary("pypdfium2", 2);
export const pdfplumber: Tool = pythonLibrary("pdfplumber", 1);
export const pdftext: Tool = pythonLibrary("pdftext", 1, "pip install");
