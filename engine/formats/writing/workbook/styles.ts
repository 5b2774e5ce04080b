import { attribute, listXml, MAIN } from "./xml.ts";

export interface CellStyle {
  /** A number format's code. */
  readonly format?: string;
  readonly isBold?: boolean;
  /** In points. */
  readonly size?: number;
  /** Like `FFE699`. */
  readonly fill?: string;
  /** `wrapped` also starts at the top left, as prose does. */
  readonly align?: "left" | "wrapped";
}

/** Lower numbers are those of the built-in formats. */
const FIRST_FORMAT_ID = 164;
const ALIGNMENTS = {
  left: '<alignment horizontal="left"/>',
  wrapped: '<alignment horizontal="left" vertical="top" wrapText="1"/>',
};

/** It is added if it is new. */
const placeIn = (list: string[], item: string): number =>
  list.includes(item) ? list.indexOf(item) : list.push(item) - 1;

/** Gathers the styles that a workbook's cells use, which name them by number. */
export class Styles {
  private readonly formats: string[] = [];
  private readonly fonts: string[] = [];
  /** A spreadsheet takes the first two for these, whatever they are. */
  private readonly fills = ["none", "gray125"].map((type) => `<fill><patternFill patternType="${type}"/></fill>`);
  private readonly cells: string[] = [];

  constructor() {
    this.numberOf({});
  }

  numberOf({ format, isBold, size = 11, fill, align }: CellStyle): number {
    const formatId = format === undefined ? 0 : FIRST_FORMAT_ID + placeIn(this.formats, format);
    const font = `<font>${isBold ? "<b/>" : ""}<sz val="${size}"/><name val="Calibri"/></font>`;
    const solid = fill && `<fill><patternFill patternType="solid"><fgColor rgb="FF${fill}"/></patternFill></fill>`;
    const ids = `numFmtId="${formatId}" fontId="${placeIn(this.fonts, font)}" fillId="${solid ? placeIn(this.fills, solid) : 0}" borderId="0"`;
    const applied = 'applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"';
    return placeIn(this.cells, `<xf ${ids} ${applied}>${align ? ALIGNMENTS[align] : ""}</xf>`);
  }

  xml(): string {
    const formats = this.formats.map(
      (code, index) => `<numFmt numFmtId="${FIRST_FORMAT_ID + index}" formatCode=${attribute(code)}/>`,
    );
    const lists = [
      formats.length ? listXml("numFmts", formats) : "",
      listXml("fonts", this.fonts),
      listXml("fills", this.fills),
      listXml("borders", ["<border/>"]),
      listXml("cellStyleXfs", this.cells.slice(0, 1)),
      listXml("cellXfs", this.cells),
      listXml("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    ];
    return `<styleSheet ${MAIN}>${lists.join("")}</styleSheet>`;
  }
}
