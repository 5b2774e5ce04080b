const tidied = (part) => part?.replace(/^[ \t\r\n\u00a0]+|[ \t\r\n\u00a0]+$/g, "") || null;

function partsOf(text, { separator = ",", isPattern, names }) {
  const pattern = new RegExp(
    isPattern ? separator : [...separator].map((mark) => `\\u{${mark.codePointAt(0).toString(16)}}`).join(""),
    "gu",
  );
  const cuts = [...text.matchAll(pattern)].slice(0, names ? names.length - 1 : undefined);
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, index) => text.slice(start, cuts[index]?.index));
}

export function split({ types, rows }, settings) {
  const { column, names, positionColumn } = settings;
  const partsIn = (row) => (row[column] === null ? [] : partsOf(row[column], settings));
  if (settings.into === "columns") {
    const byName = (value) => Object.fromEntries(names.map((name, index) => [name, value(index)]));
    return {
      types: { ...types, ...byName(() => "text") },
      rows: rows.map((row) => ({ ...row, ...byName((index) => tidied(partsIn(row)[index])) })),
    };
  }
  const placed = (value) => positionColumn && { [positionColumn]: value };
  return {
    types: { ...types, ...placed("integer") },
    rows: rows.flatMap((row) =>
      row[column] === null
        ? { ...row, ...placed(null) }
        : partsIn(row).map((part, index) => ({ ...row, [column]: tidied(part), ...placed(index + 1) })),
    ),
  };
}
