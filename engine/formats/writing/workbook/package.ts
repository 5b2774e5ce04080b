// The parts of a workbook that list the others.
import { OWN_SHEET_ID } from "../../formats.ts";
import { attribute, MAIN, SCHEMAS } from "./xml.ts";

const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Under `xl/`. */
export const sheetPart = (index: number): string => `worksheets/sheet${index + 1}.xml`;
const sheetId = (index: number): string => OWN_SHEET_ID + (index ? index + 1 : "");

const relation = (kind: string, target: string, id = kind): string =>
  `<Relationship Id="${id}" Type="${RELATIONS}/${kind}" Target="${target}"/>`;
const relations = (each: readonly string[]): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join("")}</Relationships>`;
const contentType = (part: string, kind: string): string =>
  `<Override PartName="/xl/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;

/** By path, for sheets of these names. */
export function listingParts(names: readonly string[]): Record<string, string> {
  const types = [
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    contentType("workbook.xml", "sheet.main"),
    contentType("styles.xml", "styles"),
    ...names.map((_, index) => contentType(sheetPart(index), "worksheet")),
  ];
  const sheets = names.map(
    (name, index) => `<sheet name=${attribute(name)} sheetId="${index + 1}" r:id="${sheetId(index)}"/>`,
  );
  return {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">${types.join("")}</Types>`,
    "_rels/.rels": relations([relation("officeDocument", "xl/workbook.xml")]),
    "xl/_rels/workbook.xml.rels": relations([
      ...names.map((_, index) => relation("worksheet", sheetPart(index), sheetId(index))),
      relation("styles", "styles.xml"),
    ]),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${sheets.join("")}</sheets></workbook>`,
  };
}
