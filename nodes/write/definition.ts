import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/contract.ts";
import { checkFile, fileSettings, formatName } from "../shared/files.ts";

export default defineNode({
  title: "Write",
  group: "Outputs",
  summary: "Save rows as a CSV, Parquet or JSON file",
  keywords: ["file", "save", "export", "output", "tsv"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings: fileSettings,
  writes: (settings, parameters) => checkFile(settings, parameters),
  validate: (settings, { parameters, report }) => checkFile(settings, parameters, report),
  compile: (_, { input }) => ({ outputs: [input] }),
  describe: ({ path = "" }) => path,
  describeForLog: (settings) => `Write a ${formatName(settings)} file`,
});
