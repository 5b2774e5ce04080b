import type { ReactNode } from "react";
import type { StepWords } from "../../../../schemas/tracing.ts";
import type { TraceView } from "../../state/trace.ts";
import { Value } from "./Value.tsx";

interface FilledFormulaProps {
  readonly parts: NonNullable<StepWords["formula"]>;
  onOpen(view: TraceView): void;
}

/** Each name stands over its value. */
export function FilledFormula({ parts, onOpen }: FilledFormulaProps): ReactNode {
  return (
    <div role="group" aria-label="Formula" className="trace-formula">
      {parts.map((part, index) => {
        if (typeof part === "string") return part;
        const { name, value, cell } = part;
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
            key={index}
            type="button"
            className="trace-operand is-used"
            data-first
            onClick={() => onOpen({ kind: "step", ...cell })}
          >
            {content}
          </button>
        ) : (
          <span key={index} className="trace-operand">
            {content}
          </span>
        );
      })}
    </div>
  );
}
