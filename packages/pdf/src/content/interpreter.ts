import {
  type Box,
  type Drawings,
  IDENTITY,
  limitError,
  type Matrix,
  multiply,
  type Tag,
  transformBox,
} from "@pagewise/core";
import { asDict, asName, asNumber, asStream, asText, boxAt, matrixAt, type PdfStream } from "../file/objects.ts";
import { addPicture, draw } from "./drawings.ts";
import { intersection } from "./graphics-state.ts";
import { skipInlineImage } from "./inline-image.ts";
import { type Mark, MarkedContent } from "./marked-content.ts";
import * as op from "./operators.ts";
import { isPathOperator, Path } from "./path.ts";
import { Resources } from "./resources.ts";
import { setFont, setFontFromDict, setTextState } from "./text-state.ts";
import type { Workspace } from "./workspace.ts";

export interface PageSettings {
  /** Keep text that is clipped or in a hidden layer. */
  keepHidden: boolean;
  isHidden(layer: unknown): boolean;
  /** Filled in, if it is given. */
  drawings: Drawings | undefined;
  /** The tag of marked content on the page, or in `form`. Absent unless tags are wanted. */
  tagOf: ((id: number, form: PdfStream | undefined) => Tag | undefined) | undefined;
}

const EVERYWHERE: Box = [-1e10, -1e10, 1e10, 1e10];
const NOWHERE: Box = [Number.NaN, Number.NaN, Number.NaN, Number.NaN];
const UNIT_SQUARE: Box = [0, 0, 1, 1];
const ARTIFACT: Tag = { type: "Artifact", element: -1, order: -1 };
/** What starting a form costs, counted as bytes of content, so that small forms cannot multiply without end. */
const FORM_COST = 128;

/** Runs the content of one page, for its text and, if asked, its drawings. */
export class Interpreter {
  readonly marks: MarkedContent;
  /** The area of the pictures drawn, in square points. -0 has V8 store it as a double from the first. */
  pictureArea = -0;
  /** Text was shown in a font that is partly lost. */
  usedDamagedFont = false;
  /** Counts whatever keeps a form from being skipped: text, pictures, and forms cut off as loops. */
  private effects = 0;
  private bytesRun = 0;
  private readonly path: Path;
  private readonly openForms: PdfStream[] = [];
  private readonly space: Workspace;
  private readonly settings: PageSettings;

  constructor(space: Workspace, settings: PageSettings) {
    this.space = space;
    this.settings = settings;
    this.path = new Path(settings.drawings !== undefined);
    this.marks = new MarkedContent(space.painter);
    space.painter.startPage();
  }

  /** Starts from a fresh graphics state, as the page and each annotation do. */
  reset(matrix: Readonly<Matrix>, clip: Box): void {
    this.space.states.restoreTo(0);
    this.space.states.current.reset(matrix, clip);
  }

  /** Counts decoded content against the page's limit. */
  charge(bytes: number): void {
    const { limits } = this.space.file;
    this.bytesRun += bytes;
    if (this.bytesRun > limits.decodedBytes)
      throw limitError("decodedBytes", limits, "a page's content, with its forms,");
  }

  run(content: Uint8Array, resources: Resources): void {
    const { scanner, states } = this.space;
    const { lexer } = scanner;
    const { bytes, pos } = lexer;
    const stateDepth = states.depth;
    const markDepth = this.marks.depth;
    lexer.bytes = content;
    lexer.pos = 0;
    this.runOperators(resources, stateDepth, markDepth);
    this.marks.endTo(markDepth);
    states.restoreTo(stateDepth);
    lexer.bytes = bytes;
    lexer.pos = pos;
  }

  runForm(form: PdfStream, outer: Resources): void {
    const { file, forms, states } = this.space;
    const known = forms.get(form);
    if (known?.onlyPaths && !this.settings.drawings) return;
    if (this.openForms.includes(form)) {
      this.effects++;
      return;
    }
    if (this.openForms.length >= file.limits.formDepth) throw limitError("formDepth", file.limits, "a nest of forms");
    const { effects } = this;
    const { faults } = file;
    const content = known?.content ?? file.source(form);
    this.charge(content.length + FORM_COST);
    states.save();
    const state = states.current;
    state.ctm.set(...multiply(matrixAt(form.dict, "Matrix") ?? IDENTITY, state.ctm.toMatrix()));
    const bounds = boxAt(form.dict, "BBox");
    if (bounds) state.clip = intersection(state.clip, transformBox(bounds, state.ctm.toMatrix()));
    this.openForms.push(form);
    this.run(content, new Resources(asDict(form.dict.get("Resources")), outer));
    this.openForms.pop();
    states.restoreTo(states.depth - 1);
    if (file.faults === faults) forms.set(form, { onlyPaths: this.effects === effects, content: known && content });
  }

  /** Content cannot undo what was saved or begun outside it, at the given depths. */
  private runOperators(resources: Resources, stateDepth: number, markDepth: number): void {
    const { scanner, states, painter } = this.space;
    const { marks, path } = this;
    const { drawings } = this.settings;
    let pathStart = 0;
    for (;;) {
      const operator = scanner.next();
      const state = states.current;
      if (isPathOperator(operator)) {
        if (drawings) path.add(operator, scanner, state.ctm);
        continue;
      }
      switch (operator) {
        case op.SHOW_SPACED:
        case op.SHOW:
          this.show();
          break;
        case op.MOVE_TEXT:
          scanner.readNumbers(2);
          painter.moveLine(scanner.values[0], scanner.values[1]);
          break;
        case op.TEXT_MATRIX:
          if (scanner.readMatrix()) painter.setMatrix(scanner.matrix);
          break;
        case op.BEGIN_TEXT:
          painter.beginText();
          break;
        case op.END_TEXT:
          break;
        case op.SAVE:
          states.save();
          break;
        case op.RESTORE:
          if (states.depth > stateDepth) states.restoreTo(states.depth - 1);
          break;
        case op.TRANSFORM:
          if (scanner.readMatrix()) state.ctm.prepend(scanner.matrix);
          break;
        case op.END_MARK:
          if (marks.depth > markDepth) marks.endTo(marks.depth - 1);
          break;
        case op.CLIP:
        case op.CLIP_EVEN_ODD:
          this.clipToPath(pathStart);
          pathStart = scanner.lexer.pos;
          continue;
        case op.END_OF_CONTENT:
          return;
        default:
          this.runOtherOperator(operator, resources);
      }
      pathStart = scanner.lexer.pos;
      if (drawings) path.clear();
    }
  }

  private runOtherOperator(operator: number, resources: Resources): void {
    const { space } = this;
    const { scanner, states } = space;
    const { drawings } = this.settings;
    switch (operator) {
      case op.FONT:
        setFont(space, resources);
        break;
      case op.SET_STATE:
        setFontFromDict(space, resources);
        break;
      case op.BEGIN_MARK:
      case op.BEGIN_MARK_WITH:
        this.marks.begin(this.readMark(resources));
        break;
      case op.DRAW_OBJECT:
        this.drawObject(asStream(resources.find("XObject", scanner.name(0))), resources);
        break;
      case op.INLINE_IMAGE:
        // An image without an end hides whatever follows it.
        if (!skipInlineImage(scanner.lexer, this.space.contentParser())) this.space.file.faults++;
        this.drawPicture();
        break;
      case op.SPACE_AND_SHOW:
      case op.SHOW_ON_NEXT_LINE:
        setTextState(operator, space);
        this.show();
        break;
      case op.LINE_WIDTH:
        if (drawings) states.current.lineWidth = scanner.lastNumber();
        break;
      default:
        if (setTextState(operator, space)) break;
        if (drawings && this.marks.hidden === 0)
          draw(operator, scanner, states.current, resources, this.path, drawings);
    }
  }

  private show(): void {
    const { scanner, states, painter, fonts } = this.space;
    const state = states.current;
    this.effects++;
    if (!state.font) {
      // The operator that set the font may be lost.
      state.font = fonts.fallback();
      state.fontSize = 1;
    }
    const clip = this.settings.keepHidden ? EVERYWHERE : this.marks.hidden > 0 ? NOWHERE : state.clip;
    painter.show(scanner, state, state.font, clip);
    if (state.font.damaged) this.usedDamagedFont = true;
  }

  /** Narrows the clip to the bounds of the path that starts at `start`, which is read now if it was skipped. */
  private clipToPath(start: number): void {
    const { scanner, states } = this.space;
    const { path } = this;
    const state = states.current;
    if (!this.settings.drawings) {
      path.clear();
      scanner.lexer.pos = start;
      for (let next = scanner.next(); isPathOperator(next); next = scanner.next()) path.add(next, scanner, state.ctm);
    }
    state.clip = path.narrow(state.clip);
  }

  private readMark(resources: Resources): Mark | undefined {
    const { scanner } = this.space;
    const { tagOf, isHidden } = this.settings;
    const isInline = scanner.dictStart >= 0;
    // A dictionary without a string holds no ActualText.
    if (!tagOf && (isInline ? scanner.stringCount === 0 : scanner.operandCount < 2)) return undefined;
    const kind = scanner.name(scanner.operandCount - 1);
    const properties = asDict(
      isInline ? this.space.contentParser().valueAt(scanner.dictStart) : resources.find("Properties", scanner.name(0)),
    );
    const id = asNumber(properties?.get("MCID"));
    const tag = tagOf && (kind === "Artifact" ? ARTIFACT : id === undefined ? id : tagOf(id, this.openForms.at(-1)));
    return { hides: kind === "OC" && isHidden(properties), actualText: asText(properties?.get("ActualText")), tag };
  }

  private drawObject(object: PdfStream | undefined, resources: Resources): void {
    if (!object || this.settings.isHidden(object.dict.get("OC"))) return;
    const subtype = asName(object.dict.get("Subtype"));
    if (subtype === "Image") this.drawPicture();
    else if (subtype === "Form" || object.dict.has("BBox")) this.runForm(object, resources);
  }

  private drawPicture(): void {
    const state = this.space.states.current;
    const { a, b, c, d } = state.ctm;
    const { drawings } = this.settings;
    this.effects++;
    if (this.marks.hidden > 0) return;
    this.pictureArea += Math.abs(a * d - b * c);
    if (drawings) addPicture(transformBox(UNIT_SQUARE, state.ctm.toMatrix()), state, drawings);
  }
}
