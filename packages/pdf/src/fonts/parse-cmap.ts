import { CLOSE_ARRAY, END, KINDS, LESS, Lexer, NUMERIC, OPEN_ARRAY, OPEN_STRING, SLASH } from "../file/lexer.ts";
import { CMap, type Target } from "./cmap.ts";

const MAX_CODE_LENGTH = 4;
/** Adobe allows a hundred to a section; every code is tried against each. */
const MAX_CODESPACES = 256;

/** Reads an embedded CMap or a ToUnicode map, passing over whatever makes no sense. */
export function parseCMap(bytes: Uint8Array, predefined: (name: string) => CMap | null): CMap {
  const cmap = new CMap();
  const lexer = new Lexer(bytes);
  let lastName = "";
  for (let byte = lexer.peek(); byte !== END; byte = lexer.peek()) {
    if (byte === SLASH) {
      lastName = lexer.name().name;
      if (lastName === "WMode") cmap.vertical = lexer.integer() === 1;
    } else if (KINDS[byte] === NUMERIC) lexer.number();
    else if (byte === OPEN_STRING) readString(lexer);
    else if (KINDS[byte] > NUMERIC) lexer.pos++;
    else {
      const keyword = lexer.word().name;
      if (keyword === "usecmap") cmap.extend(predefined(lastName));
      else if (keyword === "begincodespacerange") readCodespaces(lexer, cmap);
      else if (keyword === "beginbfchar" || keyword === "begincidchar") readMappings(lexer, cmap, false);
      else if (keyword === "beginbfrange" || keyword === "begincidrange") readMappings(lexer, cmap, true);
    }
  }
  return cmap;
}

function readCodespaces(lexer: Lexer, cmap: CMap): void {
  while (readString(lexer)) {
    const low = codeIn(lexer);
    if (!readString(lexer)) return;
    const length = lexer.textLength;
    if (length < 1 || length > MAX_CODE_LENGTH || cmap.codespaces.length >= MAX_CODESPACES) continue;
    cmap.codespaces.push({ length, low, high: codeIn(lexer) });
  }
}

function readMappings(lexer: Lexer, cmap: CMap, ranges: boolean): void {
  while (readString(lexer)) {
    const low = codeIn(lexer);
    if (ranges && !readString(lexer)) return;
    const high = codeIn(lexer);
    if (lexer.peek() === OPEN_ARRAY) {
      lexer.pos++;
      for (let code = low; readString(lexer); code++) if (code <= high) cmap.add(code, code, textIn(lexer));
      if (lexer.peek() === CLOSE_ARRAY) lexer.pos++;
    } else if (readString(lexer)) cmap.add(low, high, textIn(lexer));
    else if (lexer.peek() === SLASH) lexer.name();
    else {
      const cid = lexer.integer();
      if (cid >= 0) cmap.add(low, high, cid);
    }
  }
}

/** Reads a string into the lexer's text, if one comes next. */
function readString(lexer: Lexer): boolean {
  const byte = lexer.peek();
  if (byte !== LESS && byte !== OPEN_STRING) return false;
  lexer.textLength = 0;
  if (byte === LESS) lexer.hexString();
  else lexer.literalString();
  return true;
}

function codeIn({ text, textLength }: Lexer): number {
  let code = 0;
  for (let i = 0; i < Math.min(textLength, MAX_CODE_LENGTH); i++) code = code * 256 + text[i];
  return code;
}

function textIn(lexer: Lexer): Target {
  const { text, textLength } = lexer;
  if (textLength === 1 || textLength === 2) return codeIn(lexer);
  let units = "";
  for (let i = 0; i + 1 < textLength; i += 2) units += String.fromCharCode((text[i] << 8) | text[i + 1]);
  return units;
}
