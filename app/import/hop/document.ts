// A Hop pipeline, or a Kettle transformation: the same under older names.
import { Fault } from "../../../engine/errors.ts";
import { quote } from "../../../engine/message-text.ts";
import { foldName } from "../../../engine/plan/column-names.ts";
import { scrubbed } from "../credentials.ts";
import { parseXml, Tags } from "./xml.ts";

export interface HopStep {
  readonly name: string;
  readonly type: string;
  readonly tags: Tags;
  readonly hadSecrets: boolean;
  readonly lostBody: boolean;
  /** By enabled hops, in their order. */
  readonly inputs: string[];
  readonly targets: string[];
  errors?: { readonly target: string; readonly tags: Tags };
}

export interface HopDocument {
  readonly root: Tags;
  readonly steps: readonly HopStep[];
  readonly disabledHops: readonly string[];
}

/** Steps that run a command or call a service. No pattern finds every password in what they say. */
const REACHES_OUT = /^(ExecProcess|SSH|.*Shell|Rest|HTTP.*|WebService.*|Mail.*)$/i;
const PLACE_IN_PIPELINE = ["name", "type", "distribute", "copies", "GUI"];

function stepOf(given: Tags, index: number): HopStep {
  const lostBody = REACHES_OUT.test(given.text("type"));
  const json = lostBody
    ? Object.fromEntries(Object.entries(given.without()).filter(([tag]) => PLACE_IN_PIPELINE.includes(tag)))
    : given.json;
  let hadSecrets = false;
  const tags = new Tags(scrubbed(json, () => (hadSecrets = true)));
  if (!tags.text("name")) throw new Fault(`step ${index + 1} has no name`);
  return {
    name: tags.text("name"),
    type: tags.text("type") || "Unknown",
    tags,
    hadSecrets,
    lostBody,
    inputs: [],
    targets: [],
  };
}

export function readDocument(text: string): HopDocument {
  const file = new Tags(parseXml(text));
  const [root] = [...file.all("pipeline"), ...file.all("transformation")];
  const [top = ""] = Object.keys(file.without());
  if (!root)
    throw new Fault(
      /^(job|workflow)$/.test(top)
        ? `it is a ${top}; import the pipelines that it runs`
        : `it starts with <${top}>, not <pipeline> or <transformation>`,
    );
  const steps = [...root.all("transform"), ...root.all("step")].map(stepOf);
  const byName = new Map(steps.map((step) => [foldName(step.name), step]));
  const disabledHops: string[] = [];
  for (const hop of root.all("order/hop")) {
    const [from, to] = ["from", "to"].map((end) => byName.get(foldName(hop.text(end))));
    if (!from || !to || !hop.flag("enabled", true))
      disabledHops.push(`${quote(hop.text("from"))} to ${quote(hop.text("to"))}`);
    else if (!from.targets.includes(to.name)) {
      from.targets.push(to.name);
      to.inputs.push(from.name);
    }
  }
  for (const tags of [...root.all("transform_error_handling/error"), ...root.all("step_error_handling/error")]) {
    const [from, to] = ["source", "target"].map((end) =>
      byName.get(foldName(tags.text(`${end}_transform`, `${end}_step`))),
    );
    if (from && to && tags.flag("is_enabled") && from.targets.includes(to.name))
      from.errors = { target: to.name, tags };
  }
  return { root, steps, disabledHops };
}
