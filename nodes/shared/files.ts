// What Read and Write have in common.
import { z } from "zod";
import { fileFormat, type FileSpec } from "../../schemas/files.ts";
import { FORMAT_NAMES, formatOf, isDelimited } from "../../engine/files/formats.ts";
import { fillPath, type Parameters } from "../../engine/graph/parameters.ts";
import { Report } from "../../engine/graph/report.ts";
import { quote } from "../../engine/words.ts";

export const fileSettings = z.object({
  path: z.string().optional(),
  format: fileFormat.optional(),
  delimiter: z.string().optional(),
});
export type FileSettings = z.infer<typeof fileSettings>;

export function checkFile(settings: FileSettings, parameters: Parameters, report = new Report()): FileSpec | undefined {
  const { delimiter } = settings;
  const path = settings.path
    ? fillPath(settings.path, parameters, report.at("path"))
    : report.at("path").error("Choose a file.");
  if (path && /[/\\]$/.test(path)) return report.at("path").error(`${quote(path)} is a folder; add the file's name.`);
  if (delimiter !== undefined && !/^[^"\r\n\0]$/u.test(delimiter))
    return report
      .at("delimiter")
      .error(`The separator must be one character other than a quote, not ${quote(delimiter)}.`);
  if (path === undefined) return undefined;
  const format = settings.format ?? formatOf(path);
  return { path, format, delimiter: isDelimited(format) ? delimiter : undefined };
}

export function formatName({ format, path = "" }: FileSettings): string {
  return FORMAT_NAMES[format ?? formatOf(path)];
}
