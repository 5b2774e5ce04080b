import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { set } from "../../engine/document/changes.ts";
import { useHost } from "../shared/form/context.tsx";
import { ChoiceSetting } from "../shared/form/fields.tsx";
import { HelpText, Line } from "../shared/form/layout.tsx";
import type { FormProps } from "../shared/view.ts";
import { useCounts } from "./Counts.tsx";
import labels from "./labels.ts";
import type { JoinSettings } from "./settings.ts";

const hasMatching = ({ kind, on = [], condition, asOf }: JoinSettings): boolean =>
  kind === "cross" || !!asOf || !!condition || on.some(({ left, right }) => left && right);

const canRepeatRows = ({ kind, asOf, oneToOne }: JoinSettings): boolean =>
  !asOf && !oneToOne && kind !== "semi" && kind !== "anti" && kind !== "cross";

/** While a new Join is being filled in, `expect` follows what today's rows allow, until the user chooses it. */
function useStartingValue(settings: JoinSettings): () => void {
  const { amend } = useHost();
  const { once, several } = useCounts();
  const [isNew] = useState(() => !hasMatching(settings) && !settings.expect);
  const isChosen = useRef(false);
  const mayRepeat = canRepeatRows(settings);
  const follow = useEffectEvent(() => {
    if (!isNew || isChosen.current || (mayRepeat && once === undefined)) return;
    const expect = mayRepeat && several === 0 ? "atMostOne" : undefined;
    if (expect !== settings.expect) amend([set(["expect"], expect)]);
  });
  useEffect(() => follow(), [once, several, mayRepeat, settings.expect]);
  return () => void (isChosen.current = true);
}

const EFFECTS = {
  atMostOne: "The run stops if a left row ever matches several, so a new duplicate cannot inflate a total.",
  exactlyOne: "The run stops if a left row ever matches none, or several.",
};

export function Expect({ settings }: FormProps<JoinSettings>): ReactNode {
  const markChosen = useStartingValue(settings);
  return (
    <>
      <Line>
        <ChoiceSetting
          at="expect"
          label={labels.settings.expect}
          usual="any"
          options={{ any: "Any number", ...labels.choices.expect }}
          also={() => (markChosen(), [])}
        />
      </Line>
      {settings.expect && <HelpText>{EFFECTS[settings.expect]}</HelpText>}
    </>
  );
}
