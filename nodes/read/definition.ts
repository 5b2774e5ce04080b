import { defineNode, ONE_OUTPUT } from "../../engine/graph/contract.ts";
import { scan } from "../../engine/plan/steps.ts";
import { checkFile, fileSettings, formatName } from "../shared/files.ts";

export default defineNode({
  title: "Read",
  group: "Sources",
  summary: "Rows from a CSV, Parquet or JSON file",
  keywords: ["file", "open", "load", "import", "input", "tsv"],
  inputs: [],
  outputs: ONE_OUTPUT,
  settings: fileSettings,
  reads: (settings, parameters) => checkFile(settings, parameters),

  validate(settings, { parameters, report, file }) {
    checkFile(settings, parameters, report);
    report.problems.push(...(file?.problems ?? []));
    return file?.loaded;
  },

  compile: ({ table, columns }) => ({ outputs: [scan(table, columns)] }),
  describe: ({ path = "" }) => path,
  describeForLog: (settings) => `Read a ${formatName(settings)} file`,
});
