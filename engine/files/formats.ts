import type { FileFormat } from "../../schemas/files.ts";

const BY_EXTENSION = new Map<string, FileFormat>([
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["tab", "tsv"],
  ["parquet", "parquet"],
  ["json", "json"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
]);

export const FORMAT_NAMES: Record<FileFormat, string> = {
  csv: "CSV",
  tsv: "TSV",
  parquet: "Parquet",
  json: "JSON",
  jsonl: "JSON Lines",
};

export function knownFormat(path: string): FileFormat | undefined {
  return BY_EXTENSION.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

/** Any other extension is delimited text. */
export const formatOf = (path: string): FileFormat => knownFormat(path) ?? "csv";

export const isDelimited = (format: FileFormat): boolean => format === "csv" || format === "tsv";
