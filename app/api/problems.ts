import type { ProjectProblem } from "../../schemas/problem.ts";
import type { Problem } from "./types.ts";

/** A problem as other programs get it. */
export const publicProblem = ({ node, path, severity, message, question }: ProjectProblem): Problem => ({
  node,
  path,
  severity,
  message,
  ...(question && { answers: question.answers.map(({ value }) => value) }),
});
