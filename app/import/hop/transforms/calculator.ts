import { quoteColumn } from "../../../../engine/formula/quoting.ts";
import { quote } from "../../../../engine/message-text.ts";
import { foldName } from "../../../../engine/plan/column-names.ts";
import { refuse } from "../../builder.ts";
import type { Computed } from "../../node-chain.ts";
import { CALCULATIONS } from "../calculations.ts";
import type { Transform, Value } from "../stream.ts";
import { constant, converted, formatIn, kindNamed, nullOf } from "../values.ts";

export const calculator: Transform = ({ tags, input, step, variables }) => {
  const stream = input();
  const made = new Map<string, Value>();
  const [formulas, temporary]: [Computed[], string[]] = [[], []];
  const valueOf = (name: string): Value => (name ? (made.get(foldName(name)) ?? stream.field(name)) : { formula: "" });
  for (const item of tags.all("calculation").filter((each) => each.text("field_name"))) {
    const [code, kind, format] = [
      item.text("calc_type").toUpperCase(),
      kindNamed(item.text("value_type")),
      formatIn(item),
    ];
    const name = stream.newName(
      item.text("field_name"),
      formulas.map((each) => each.name),
    );
    const calculation = CALCULATIONS[code];
    let value: Value = { formula: nullOf(kind), kind };
    if (code === "CONSTANT")
      value = constant(variables.fixed(item.text("field_a"), step), kind ?? "text", format, step);
    else if (!calculation) step.differs(`${quote(name)} is left null: Mullion has no function like ${quote(code)}.`);
    else if (!item.text("field_a")) refuse(`${quote(name)} has no field to compute from.`);
    else
      value = calculation(
        valueOf(item.text("field_a")),
        valueOf(item.text("field_b")),
        valueOf(item.text("field_c")),
        step,
      );
    const result = converted({ ...value, format }, kind, step);
    formulas.push({ name, expression: result.formula });
    made.set(foldName(name), { formula: quoteColumn(name), kind: result.kind, format });
    stream.mark(name, { format });
    if (item.flag("remove")) temporary.push(name);
  }
  return stream.compute(formulas, "calculate").tidy(...temporary);
};
