import { asDict, asList, asNumber } from "../file/objects.ts";
import * as op from "./operators.ts";
import type { Resources } from "./resources.ts";
import type { Workspace } from "./workspace.ts";

const INVISIBLE_MODE = 3;

export function setFont({ scanner, states, fonts }: Workspace, resources: Resources): void {
  states.current.font = resources.font(scanner.name(1), fonts);
  states.current.fontSize = scanner.lastNumber();
}

/** Follows an operator that sets the spacing or the line. Returns false for any other. */
export function setTextState(operator: number, { scanner, painter, states }: Workspace): boolean {
  const operands = operandsOf(operator);
  if (operands < 0) return false;
  const state = states.current;
  const { values } = scanner;
  scanner.readNumbers(operands);
  switch (operator) {
    case op.CHAR_SPACING:
      state.charSpacing = values[0];
      break;
    case op.WORD_SPACING:
      state.wordSpacing = values[0];
      break;
    case op.MOVE_TEXT_AND_LEAD:
      state.leading = -values[1];
      painter.moveLine(values[0], values[1]);
      break;
    case op.HORIZONTAL_SCALE:
      state.horizontalScale = values[0] / 100;
      break;
    case op.LEADING:
      state.leading = values[0];
      break;
    case op.RISE:
      state.rise = values[0];
      break;
    case op.RENDER_MODE:
      state.invisible = values[0] === INVISIBLE_MODE;
      break;
    case op.SPACE_AND_SHOW:
      state.wordSpacing = values[0];
      state.charSpacing = values[1];
      painter.moveLine(0, -state.leading);
      break;
    default:
      painter.moveLine(0, -state.leading);
  }
  return true;
}

/** How many numbers an operator that sets the spacing or the line takes; -1 for any other. */
function operandsOf(operator: number): number {
  switch (operator) {
    case op.NEXT_LINE:
    case op.SHOW_ON_NEXT_LINE:
      return 0;
    case op.CHAR_SPACING:
    case op.WORD_SPACING:
    case op.HORIZONTAL_SCALE:
    case op.LEADING:
    case op.RISE:
    case op.RENDER_MODE:
      return 1;
    case op.MOVE_TEXT_AND_LEAD:
    case op.SPACE_AND_SHOW:
      return 2;
    default:
      return -1;
  }
}

export function setFontFromDict({ scanner, states, fonts, file }: Workspace, resources: Resources): void {
  // These dictionaries are nearly always about colour, so a lost one loses no text.
  const parameters = asDict(file.harmlessly(() => resources.find("ExtGState", scanner.name(0))));
  if (!parameters?.has("Font")) return;
  const [font, size] = asList(parameters.getArray("Font"));
  const dict = asDict(font);
  if (dict) states.current.font = fonts.get(dict);
  states.current.fontSize = asNumber(size) ?? 1;
}
