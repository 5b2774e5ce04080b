import type { Transform } from "../stream.ts";
import { calculator } from "./calculator.ts";
import { append, mergeJoin, streamLookup } from "./combining.ts";
import { addConstants, dataGrid, rowGenerator } from "./constants.ts";
import { groupBy, memoryGroupBy } from "./grouping.ts";
import { csvInput, textFileInput } from "./reading.ts";
import { abort, dummy, filterRows, sortRows, unique, uniqueByHash, writeToLog } from "./rows.ts";
import { selectValues } from "./select-values.ts";
import { analyticQuery, fieldsChangeSequence, sequence } from "./sequences.ts";
import { textFileOutput } from "./writing.ts";

const byType = (transforms: Record<string, Transform>): ReadonlyMap<string, Transform> =>
  new Map(Object.entries(transforms).map(([type, transform]) => [type.toLowerCase(), transform]));

export const SOURCES = byType({
  CSVInput: csvInput,
  DataGrid: dataGrid,
  RowGenerator: rowGenerator,
  TextFileInput: textFileInput,
  TextFileInput2: textFileInput,
});

export const WITH_INPUTS = byType({
  Abort: abort,
  AnalyticQuery: analyticQuery,
  Append: append,
  Calculator: calculator,
  Constant: addConstants,
  Dummy: dummy,
  FieldsChangeSequence: fieldsChangeSequence,
  FilterRows: filterRows,
  GroupBy: groupBy,
  MemoryGroupBy: memoryGroupBy,
  MergeJoin: mergeJoin,
  SelectValues: selectValues,
  Sequence: sequence,
  SortRows: sortRows,
  StreamLookup: streamLookup,
  TextFileOutput: textFileOutput,
  Unique: unique,
  UniqueRowsByHashSet: uniqueByHash,
  WriteToLog: writeToLog,
});
