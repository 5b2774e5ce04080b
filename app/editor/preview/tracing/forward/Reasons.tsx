import type { ReactNode } from "react";
import type { JourneyStop } from "../../../../../schemas/journey.ts";
import { shownMessage } from "../../../state/messages.ts";
import { RowLink } from "./RowLink.tsx";

/** Each sentence, with the conditions and the other rows that it speaks of. */
export const Reasons = ({ stop: { node, outcome, reasons } }: { stop: JourneyStop }): ReactNode =>
  reasons.map(({ sentence, conditions = [], blamed = [] }, place) => (
    <div key={place} className="journey-reason">
      <p>{outcome === "unknown" ? shownMessage(node, sentence) : sentence}</p>
      {conditions.map((condition, index) => (
        <code key={index}>{condition}</code>
      ))}
      {blamed.length > 0 && (
        <div className="journey-links">
          <span>Compare with</span>
          {blamed.map((each) => (
            <RowLink key={`${each.output} ${each.row}`} {...each} isNamed />
          ))}
        </div>
      )}
    </div>
  ));
