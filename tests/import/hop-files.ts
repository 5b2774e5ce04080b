const escaped = (value) => String(value).replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** A list repeats its tag. */
const xml = (tags) =>
  Object.entries(tags)
    .flatMap(([tag, values]) => [values].flat().map((value) => [tag, value]))
    .map(([tag, value]) =>
      value === null || value === undefined
        ? `<${tag}/>`
        : `<${tag}>${typeof value === "object" ? xml(value) : escaped(value)}</${tag}>`,
    )
    .join("\n");

/** A step is named by its type, and fed by the one before it, unless `name` and `after` say otherwise. */
export function hopText(steps, { order = [], ...more } = {}) {
  const named = steps.map((step) => ({ name: step.type, distribute: "N", ...step }));
  const hop = named.flatMap(({ name, after }, index) =>
    (after ?? (index ? [named[index - 1].name] : [])).map((from) => ({ from, to: name, enabled: "Y" })),
  );
  const transform = named.map((step, index) => ({ GUI: { xloc: 160 * index, yloc: 80 }, ...step, after: [] }));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml({ pipeline: { ...more, order: { hop: [...hop, ...order] }, transform } })}`;
}

export const fields = (...field) => ({ field });
export const named = (...names) => ({ field: names.map((name) => ({ name })) });

/** `grid({ day: ["Date", "dd/MM/yyyy"], n: "Integer" }, [["01/03/2025", 1]])`. */
export const grid = (types, rows, more) => ({
  type: "DataGrid",
  after: [],
  fields: {
    field: Object.entries(types).map(([name, type]) => ({ name, type: [type].flat()[0], format: [type].flat()[1] })),
  },
  data: { line: rows.map((row) => ({ item: row })) },
  ...more,
});
