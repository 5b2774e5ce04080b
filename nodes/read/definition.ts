import type { Column } from "../../schemas/column-types.ts";
import { ofKind } from "../../schemas/endpoints.ts";
import { readSettings, type ReadSettings, readSpec, type ReadSpec } from "../../schemas/files.ts";
import { escapedForGlob, globSyntax, mayBeGlob } from "../../engine/filesystem/globs.ts";
import { defineNode } from "../../engine/graph/node-definition.ts";
import { capitalised, quote } from "../../engine/message-text.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { formatProblem } from "../../engine/plan/date-formats.ts";
import { scan, values } from "../../engine/plan/steps.ts";
import { INTEGER, isTemporal, TEXT } from "../../engine/plan/type-rules.ts";
import { fillPath, type Parameters } from "../../engine/validation/parameters.ts";
import { isError, Report } from "../../engine/validation/report.ts";
import { checkNoRepeats, NewNames } from "../shared/columns.ts";
import { checkFile, formatName } from "../shared/files.ts";
import { checkWhole } from "../shared/values.ts";

const REJECTED: readonly Column[] = [
  { name: "line", type: INTEGER },
  { name: "text", type: TEXT },
  { name: "reason", type: TEXT },
];

function checkDeclared({ columns = [] }: ReadSettings, report: Report): void {
  checkNoRepeats(
    columns.map(({ name }) => name),
    (index) => report.at(index, "name"),
  );
  columns.forEach(({ name, type, format }, index) => {
    if (!name) report.at(index, "name").error("Name the column.");
    if (format === undefined) return;
    const problem = !type || isTemporal({ kind: type }) ? formatProblem(format) : `${quote(type)} takes no format.`;
    if (problem) report.at(index, "format").error(capitalised(problem));
  });
}

function checkRead(settings: ReadSettings, parameters: Parameters, report = new Report()): ReadSpec | undefined {
  const { path = "", headerRow, skipFooter, fileColumn } = settings;
  const file = checkFile(settings, parameters, report);
  if (headerRow !== undefined) checkWhole(headerRow, 0, '"headerRow"', report.at("headerRow"));
  if (skipFooter !== undefined) checkWhole(skipFooter, 0, '"skipFooter"', report.at("skipFooter"));
  if (fileColumn !== undefined) new NewNames().claim(fileColumn, report.at("fileColumn"));
  checkDeclared(settings, report.at("columns"));
  if (settings.byPosition && !settings.columns?.length)
    report.at("byPosition").error("List the columns, or pin their types, to take them by position.");
  if (!file || report.problems.some(isError)) return undefined;
  const pattern = mayBeGlob(path) ? fillPath(globSyntax(path), parameters, report, escapedForGlob) : undefined;
  // Parsed, so that equal settings always have their keys in one order.
  return readSpec.parse({ ...settings, ...file, pattern });
}

export default defineNode({
  title: "Read",
  group: "Sources",
  summary: "Rows from a CSV, Excel, Parquet or JSON file",
  keywords: ["file", "open", "load", "import", "input", "tsv", "xlsx", "spreadsheet", "workbook"],
  inputs: [],
  outputs: [{ label: "Rows" }, { name: "rejected", label: "Rejected" }],
  portsInUse: ({ badRows }) => (badRows === "reject" ? 2 : 1),
  settings: readSettings,
  source: { kind: "file", specOf: checkRead },

  validate(settings, { parameters, report, description }) {
    const file = ofKind(description, "file");
    checkRead(settings, parameters, report);
    report.problems.push(...(file?.problems ?? []));
    return file?.loaded && { ...file.loaded, fileColumn: settings.fileColumn, badRows: settings.badRows };
  },

  compile({ table, columns, rejected, fileColumn, badRows }) {
    const named = fileColumn === undefined ? [] : [{ name: freeName(fileColumn, namesOf(REJECTED)), type: TEXT }];
    const bad = [...REJECTED, ...named];
    const rejects = rejected ? scan(rejected, bad) : values(bad, []);
    return { outputs: [scan(table, columns), rejects], rejected: badRows === "reject" ? rejects : undefined };
  },
  describe: ({ path = "", sheet }) => (sheet === undefined ? path : `${path}, sheet ${sheet}`),
  describeForLog: (settings) => `Read a file (${formatName(settings)})`,
});
