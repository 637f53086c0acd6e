import { asDict, asList, asNumber } from "../file/objects.ts";
import * as op from "./operators.ts";
import type { Resources } from "./resources.ts";
import type { Workspace } from "./workspace.ts";

const INVISIBLE_MODE = 3;

export function setFont({ scanner, states, fonts }: Workspace, resources: Resources): void {
  states.current.font = resources.font(scanner.name(1), fonts);
  states.current.fontSize = scanner.number(0);
}

/** Follows an operator that sets the spacing or the line. Returns false for any other. */
export function setTextState(operator: number, { scanner, painter, states }: Workspace): boolean {
  const state = states.current;
  const last = scanner.number(0);
  switch (operator) {
    case op.CHAR_SPACING:
      state.charSpacing = last;
      return true;
    case op.WORD_SPACING:
      state.wordSpacing = last;
      return true;
    case op.MOVE_TEXT_AND_LEAD:
      state.leading = -last;
      painter.moveLine(scanner.number(1), -state.leading);
      return true;
    case op.HORIZONTAL_SCALE:
      state.horizontalScale = last / 100;
      return true;
    case op.LEADING:
      state.leading = last;
      return true;
    case op.RISE:
      state.rise = last;
      return true;
    case op.RENDER_MODE:
      state.invisible = last === INVISIBLE_MODE;
      return true;
    case op.SPACE_AND_SHOW:
      state.wordSpacing = scanner.number(1);
      state.charSpacing = last;
      painter.moveLine(0, -state.leading);
      return true;
    case op.NEXT_LINE:
    case op.SHOW_ON_NEXT_LINE:
      painter.moveLine(0, -state.leading);
      return true;
    default:
      return false;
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
