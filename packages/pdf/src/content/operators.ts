// Each operator is its letters packed into an integer, so that reading one makes no string.

export const END_OF_CONTENT = 0;

export const SAVE = 0x71; // q
export const RESTORE = 0x51; // Q
export const TRANSFORM = 0x636d; // cm
export const SET_STATE = 0x6773; // gs
export const LINE_WIDTH = 0x77; // w

export const BEGIN_TEXT = 0x4254; // BT
export const END_TEXT = 0x4554; // ET
export const FONT = 0x5466; // Tf
export const CHAR_SPACING = 0x5463; // Tc
export const WORD_SPACING = 0x5477; // Tw
export const HORIZONTAL_SCALE = 0x547a; // Tz
export const LEADING = 0x544c; // TL
export const RISE = 0x5473; // Ts
export const RENDER_MODE = 0x5472; // Tr
export const MOVE_TEXT = 0x5464; // Td
export const MOVE_TEXT_AND_LEAD = 0x5444; // TD
export const TEXT_MATRIX = 0x546d; // Tm
export const NEXT_LINE = 0x542a; // T*
export const SHOW = 0x546a; // Tj
export const SHOW_SPACED = 0x544a; // TJ
export const SHOW_ON_NEXT_LINE = 0x27; // '
export const SPACE_AND_SHOW = 0x22; // "

export const DRAW_OBJECT = 0x446f; // Do
export const INLINE_IMAGE = 0x4249; // BI
export const BEGIN_MARK = 0x424d43; // BMC
export const BEGIN_MARK_WITH = 0x424443; // BDC
export const END_MARK = 0x454d43; // EMC
export const CLIP = 0x57; // W
export const CLIP_EVEN_ODD = 0x572a; // W*

export const MOVE = 0x6d; // m
export const LINE = 0x6c; // l
export const CURVE = 0x63; // c
export const CURVE_FROM = 0x76; // v
export const CURVE_TO = 0x79; // y
export const CLOSE = 0x68; // h
export const RECTANGLE = 0x7265; // re

export const STROKE = 0x53; // S
export const CLOSE_AND_STROKE = 0x73; // s
export const FILL = 0x66; // f
export const OLD_FILL = 0x46; // F
export const FILL_EVEN_ODD = 0x662a; // f*
export const PAINT = 0x42; // B
export const PAINT_EVEN_ODD = 0x422a; // B*
export const CLOSE_AND_PAINT = 0x62; // b
export const CLOSE_AND_PAINT_EVEN_ODD = 0x622a; // b*

export const FILL_GRAY = 0x67; // g
export const FILL_RGB = 0x7267; // rg
export const FILL_CMYK = 0x6b; // k
export const FILL_SPACE = 0x6373; // cs
export const FILL_COLOR = 0x7363; // sc
export const FILL_COLOR_OR_PATTERN = 0x73636e; // scn
