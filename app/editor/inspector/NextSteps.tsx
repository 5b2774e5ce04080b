import type { ReactNode } from "react";
import { isDisabled } from "../../../engine/graph/disabled-nodes.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { Section } from "../../../nodes/shared/form/layout.tsx";
import { StarterButton } from "../../../nodes/shared/form/StarterButton.tsx";
import type { NextStep } from "../../../nodes/shared/view.ts";
import { viewOf } from "../../../nodes/view-registry.tsx";
import { addNextStep } from "../state/next-steps.ts";

export function nextStepsOf({ node, state, settings, inputs }: NodeAnalysis): readonly NextStep[] {
  if (state !== "ready" || isDisabled(node)) return [];
  return viewOf(node.type)?.nextSteps?.(settings, inputs[0] ?? []) ?? [];
}

export function NextSteps({ analysis }: { analysis: NodeAnalysis }): ReactNode {
  const steps = nextStepsOf(analysis);
  if (steps.length === 0) return null;
  return (
    <Section title="Add next">
      {steps.map((step) => (
        <StarterButton
          key={step.label}
          label={step.label}
          name={step.label}
          sentence={step.sentence}
          onClick={() => addNextStep(analysis.node, step)}
        />
      ))}
    </Section>
  );
}
