import EmojiEvents from "@mui/icons-material/EmojiEventsOutlined";
import type { ReactNode } from "react";
import { append } from "../../engine/document/changes.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import type { RankingFunction } from "../../engine/plan/windows.ts";
import type { AggregateSettings } from "../shared/aggregates.ts";
import { NOT_LIST } from "../shared/columns.ts";
import { useForm } from "../shared/form/context.tsx";
import { NumberSetting } from "../shared/form/fields.tsx";
import { FunctionFields, suggestFor } from "../shared/form/FunctionFields.tsx";
import { AddButton, Line, Section, Sentence } from "../shared/form/layout.tsx";
import { CardList } from "../shared/form/lists.tsx";
import { Namer } from "../shared/suggested-names.ts";
import type { ColumnAction, FormProps, NodeView } from "../shared/view.ts";
import { WindowingForm } from "../shared/windows/WindowingForm.tsx";
import type { RankSettings } from "./definition.ts";
import help from "./help.md?raw";

const MEANINGS: Record<RankingFunction, string> = {
  rank: "Ties share a rank and leave a gap: 1, 2, 2, 4.",
  dense_rank: "Ties share a rank and leave no gap: 1, 2, 2, 3.",
  row_number: "Every row gets a number of its own: 1, 2, 3, 4.",
  ntile: "Rows are dealt into buckets of equal size: 4 gives quartiles.",
  percent_rank: "From 0 for the first row to 1 for the last.",
  cume_dist: "The share of rows up to this one, ties included.",
};

function Form({ settings }: FormProps<RankSettings>): ReactNode {
  const { columns, change } = useForm();
  const { ranks = [] } = settings;
  const namer = new Namer<AggregateSettings>(columns, ranks, suggestFor);
  const add = (): void => change(namer.named([{ function: "rank" }]).map((item) => append(["ranks"], item)));
  return (
    <WindowingForm settings={settings}>
      <Section title="Ranks" hint="each adds a column">
        <CardList at="ranks" items={ranks} noun="rank">
          {(item) => (
            <>
              <FunctionFields<AggregateSettings>
                item={item}
                offered={Object.keys(MEANINGS) as RankingFunction[]}
                namer={namer}
              />
              {item.function && <Sentence>{MEANINGS[item.function]}</Sentence>}
            </>
          )}
        </CardList>
        <Line>
          <AddButton onClick={add}>Add rank</AddButton>
        </Line>
      </Section>
      <Section title="Keep only the top" hint="by the first rank listed">
        <Line>
          <NumberSetting at="top" label="Keep only the top" hideLabel placeholder="All rows" />
        </Line>
      </Section>
    </WindowingForm>
  );
}

const columnActions: readonly ColumnAction[] = [
  {
    label: "Rank",
    suitable: NOT_LIST,
    settings: ({ column, columns, windows }) => ({
      ...windows,
      sortBy: [{ column: column.name, direction: column.type.kind === "text" ? "asc" : "desc" }],
      ranks: [{ name: freeName(`rank_${column.name}`, namesOf(columns)), function: "rank" }],
    }),
  },
];

export default { Icon: EmojiEvents, help, columnActions, Form } satisfies NodeView<RankSettings>;
