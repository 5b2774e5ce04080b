import type { ReactNode } from "react";
import type { Change } from "../../../schemas/changes.ts";
import { ChoiceSetting } from "../form/fields.tsx";
import { FollowOn } from "../form/FollowOn.tsx";
import { IgnoreCase } from "../form/IgnoreCase.tsx";
import { Line, More, Section } from "../form/layout.tsx";
import { ColumnsSetting } from "../form/pickers.tsx";
import { SortKeys } from "../form/SortKeys.tsx";
import { ConditionSetting } from "../formula/settings.tsx";
import { isDescending } from "./time-direction.ts";
import type { WindowingSettings } from "./windowing.ts";

export const keyColumns = ({ partitionBy = [], sortBy = [] }: WindowingSettings): (string | undefined)[] => [
  ...partitionBy,
  ...sortBy.map(({ column }) => column),
];

export function PartitionSection({ hint = "start afresh for each…" }: { hint?: string }): ReactNode {
  return (
    <Section title="Partition by" hint={hint}>
      <Line>
        <ColumnsSetting at="partitionBy" label="Partition by" hideLabel placeholder="All rows together" />
      </Line>
    </Section>
  );
}

export function SortSection({ settings }: { settings: WindowingSettings }): ReactNode {
  return (
    <Section title="Sort by" hint="ties keep their input order">
      <SortKeys keys={settings.sortBy} whenEmpty="Input order" />
    </Section>
  );
}

interface WindowingFormProps {
  readonly settings: WindowingSettings;
  /** What keeps "previous month" the earlier one when the sort is reversed. */
  readonly whenReversed?: readonly Change[];
  /** Whether the node has the setting `place`. */
  readonly hasPlace?: boolean;
  readonly children: ReactNode;
}

/** The settings that Window, Shift and Rank share, around each one's own. */
export function WindowingForm({
  settings,
  whenReversed = [],
  hasPlace = true,
  children,
}: WindowingFormProps): ReactNode {
  const { resetWhen, ignoreCase, rowOrder, place } = settings;
  return (
    <>
      <PartitionSection />
      <FollowOn<WindowingSettings>
        changes={(after) => (isDescending(after) === isDescending(settings) ? [] : whenReversed)}
      >
        <SortSection settings={settings} />
      </FollowOn>
      {children}
      <More
        label="Restarts, case and output"
        inUse={[resetWhen, ignoreCase, rowOrder, place].some((each) => each !== undefined)}
      >
        <ConditionSetting at="resetWhen" label="Start afresh at each row where" />
        <IgnoreCase keys={keyColumns(settings)} />
        <Line>
          <ChoiceSetting
            at="rowOrder"
            label="Row order"
            usual="input"
            options={{ input: "As they came in", window: "By partition, then sort" }}
          />
          {hasPlace && (
            <ChoiceSetting
              at="place"
              label="New columns"
              usual="end"
              options={{ end: "At the end", beside: "Beside their source" }}
            />
          )}
        </Line>
      </More>
    </>
  );
}
