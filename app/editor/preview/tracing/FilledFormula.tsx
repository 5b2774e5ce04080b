import { Fragment, type ReactNode } from "react";
import type { Operand, StepWords } from "../../../../schemas/tracing.ts";
import type { TraceView } from "../../state/trace.ts";
import { Value } from "./Value.tsx";

interface FilledFormulaProps {
  readonly parts: NonNullable<StepWords["formula"]>;
  onOpen(view: TraceView): void;
}

interface Word {
  readonly space: string;
  readonly parts: (string | Operand)[];
}

/** A line would otherwise break beside any value, even before its comma or after its bracket. */
function wordsOf(parts: FilledFormulaProps["parts"]): Word[] {
  const words: Word[] = [{ space: "", parts: [] }];
  for (const piece of parts.flatMap<string | Operand>((part) =>
    typeof part === "string" ? part.split(/(\s+)/) : part,
  ))
    if (typeof piece === "string" && /^\s/.test(piece)) words.push({ space: piece, parts: [] });
    else words.at(-1)?.parts.push(piece);
  return words;
}

/** Its name stands over its value. */
function FilledOperand({ operand, onOpen }: { operand: Operand } & Pick<FilledFormulaProps, "onOpen">): ReactNode {
  const { name, value, cell } = operand;
  const content = (
    <>
      <small>{name}</small>{" "}
      <span title={value ?? undefined}>
        <Value value={value} />
      </span>
    </>
  );
  return cell ? (
    <button
      type="button"
      className="trace-operand is-used"
      data-first
      onClick={() => onOpen({ kind: "step", ...cell })}
    >
      {content}
    </button>
  ) : (
    <span className="trace-operand">{content}</span>
  );
}

export function FilledFormula({ parts, onOpen }: FilledFormulaProps): ReactNode {
  return (
    <div role="group" aria-label="Formula" className="trace-formula">
      {wordsOf(parts).map((word, place) => (
        <Fragment key={place}>
          {word.space}
          <span className="trace-word">
            {word.parts.map((part, index) =>
              typeof part === "string" ? part : <FilledOperand key={index} operand={part} onOpen={onOpen} />,
            )}
          </span>
        </Fragment>
      ))}
    </div>
  );
}
