import { createContext, type Diagnostic } from "@pagewise/core";
import { describe, expect, it } from "vitest";
import { markupReader, openMarkup } from "../src/index.ts";
import { linesOf, partOf, textsOf, wholeText } from "./support.ts";

const enclose = (type: string, sequence: number, text: string) =>
  `<DOCUMENT>\n<TYPE>${type}\n<SEQUENCE>${sequence}\n<TEXT>\n${text}\n</TEXT>\n</DOCUMENT>\n`;

const SUBMISSION = [
  "<SEC-DOCUMENT>1.txt\n<SEC-HEADER>\nCONFORMED SUBMISSION TYPE:\t10-K\n\tCOMPANY CONFORMED NAME:\t\tACME INC\n</SEC-HEADER>\n",
  enclose("10-K", 1, "<HTML><TITLE>A &amp; B</TITLE><P>Main</P></HTML>"),
  enclose("GRAPHIC", 2, "begin 644 a.jpg\nM_]C_\nend"),
  enclose("EX-99", 3, "<PDF>\nbegin 644 a.pdf\nM_]C_\nend\n</PDF>"),
  enclose("EX-21", 4, "  Units\n<TABLE>\n<S>   <C>\nOne   Ohio\n</TABLE>"),
  enclose("EX-101.SCH", 5, "<XBRL><a>1</a></XBRL>"),
].join("");

describe("submissions", () => {
  it.each([
    ["as filed", SUBMISSION],
    ["with CR", SUBMISSION.replaceAll("\n", "\r")],
    ["in lower case", SUBMISSION.replace(/<\/?[A-Z-]+>/g, (tag) => tag.toLowerCase())],
  ])("give their text documents and header %s", async (_, text) => {
    const document = await openMarkup(text);
    expect(document.parts.map((part) => [part.sequence, part.type, wholeText(part)])).toEqual([
      [1, "10-K", ["Main"]],
      [4, "EX-21", ["  Units", "One   Ohio"]],
    ]);
    expect(document.metadata()).toEqual({ title: "A & B", formType: "10-K", company: "ACME INC" });
  });

  it("warn when the file ends inside a document", async () => {
    const diagnostics: Diagnostic[] = [];
    const source = { name: "cut.txt", bytes: Buffer.from(SUBMISSION.slice(0, SUBMISSION.indexOf("</P>"))) };
    await markupReader().reader?.open(createContext({ source, report: (found) => diagnostics.push(found) }));
    expect(diagnostics).toMatchObject([{ code: "unclosed-document" }]);
  });

  it("keep the values of an XML form apart", async () => {
    const part = await partOf(
      enclose("4", 1, "<XML><form><name>Ann</name><shares><![CDATA[5]]></shares></form></XML>"),
    );
    expect(wholeText(part)).toEqual(["Ann", "5"]);
  });
});

it("takes the type of a bare filing from inline XBRL", async () => {
  const fact = '<ix:nonNumeric name="dei:DocumentType" id="a"><b>10-Q</b></ix:nonNumeric>';
  expect((await partOf(`<html xmlns:dei="x">${fact}`)).type).toBe("10-Q");
});

describe("plain text", () => {
  it("stays plain when it mentions tags", async () => {
    expect(wholeText(await partOf("Write <p> or\n  <html>.\n\n&amp;"))).toEqual(["Write <p> or\n  <html>.", "&amp;"]);
  });

  it("stays plain when it opens with a page tag and has lettered notes", async () => {
    expect(wholeText(await partOf("<PAGE>\nCash <A>\nDebt <B>"))).toEqual(["Cash <A>\nDebt <B>"]);
  });

  it("is cut through a line, in bytes", async () => {
    const bytes = Buffer.from("  été {9} ñu\n");
    const part = await partOf(bytes);
    const cut = bytes.indexOf("{");
    expect(textsOf(part.blocks({ start: 0, end: cut }))).toEqual(["  été"]);
    expect(part.blocks({ start: cut, end: bytes.length })).toMatchObject([{ start: cut, end: bytes.length - 1 }]);
  });
});

describe("encodings", () => {
  const html = "<p>“Café”\u00a0é7</p>\r\n<p>8</p>";
  const windows = html.replace("“", "\x93").replace("”", "\x94");
  it.each([
    ["UTF-8", Buffer.from(html), Buffer.from("7")],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${html}`), Buffer.from("7")],
    ["UTF-8 that claims otherwise", Buffer.from(`<meta charset="latin1">${html}`), Buffer.from("7")],
    ["Windows-1252", Buffer.from(windows, "latin1"), Buffer.from("7")],
    ["Windows-1252 that claims otherwise", Buffer.from(`<meta charset="utf-8">${windows}`, "latin1"), Buffer.from("7")],
    ["UTF-16LE", Buffer.from(`\ufeff${html}`, "utf16le"), Buffer.from("7\0")],
    ["UTF-16BE", Buffer.from(`\ufeff${html}`, "utf16le").swap16(), Buffer.from("\x007")],
  ])("reads %s with offsets in its bytes", async (_, bytes, seven) => {
    const index = (await partOf(bytes)).lineIndex();
    expect(linesOf(index)).toEqual(["“Café” é7", "8"]);
    expect(index.offsetAt(0, 8)).toBe(bytes.indexOf(seven));
    expect(index.range.end).toBe(bytes.length);
  });

  it.each([
    ["shift_jis", "\x95\x5c\x8e\xa6", "表示"],
    ["utf-8", "\xc3\xa9t\xc3\xa9\xe2\x80", "été\ufffd"],
  ])("keeps offsets after odd bytes in %s", async (charset, raw, text) => {
    const bytes = Buffer.from(`<meta charset="${charset}"><p>${raw}<p>7`, "latin1");
    const index = (await partOf(bytes)).lineIndex();
    expect(linesOf(index)).toEqual([text, "7"]);
    expect(index.start[1]).toBe(bytes.length - 1);
  });
});

describe("refusals", () => {
  it.each([
    [new Uint8Array(), /empty/],
    [Buffer.from("\ufeff \n"), /empty/],
    [Uint8Array.from({ length: 999 }, (_, index) => index * 7), /binary/],
    [Buffer.from("text", "utf16le"), /UTF-16/],
    [Buffer.from(enclose("10-K", 1, "<PDF>\nbegin 644 a.pdf")), /attachments/],
  ])("name the cause %#", async (bytes, cause) => {
    await expect(openMarkup(bytes)).rejects.toMatchObject({
      code: "unsupported",
      message: expect.stringMatching(cause),
    });
  });

  it("name the limit", async () => {
    await expect(openMarkup("12345", { limits: { markupBytes: 4 } })).rejects.toThrow(/markupBytes limit of 4/);
  });
});

describe("raw", () => {
  const html = '<p>a <b>1</b></p>\r\n<p class="x>y"\r\n id=z>b</p><br clear=all />\r\n<p>2</p>\r\n<p>c</p>';

  it("gives whole source lines between two markers", async () => {
    const range = { start: html.indexOf("1") + 1, end: html.indexOf("2") + 1 };
    const part = await partOf(html);
    expect(part.raw(range, false)).toBe('<p class="x>y"\n id=z>b</p><br clear=all />\n<p>2</p>\n');
    expect(part.raw(range, true)).toBe("<p>b</p><br/>\n<p>2</p>\n");
  });

  it("takes nothing out of plain text", async () => {
    expect((await partOf("if a <b and c> d")).raw({ start: 0, end: 16 }, true)).toBe("if a <b and c> d");
  });

  it("cuts a line that has text on both sides", async () => {
    expect((await partOf("<p>a</p><p>b</p><p>c</p>")).raw({ start: 8, end: 16 }, false)).toBe("<p>b</p>");
  });
});
