export const SCHEMAS = "http://schemas.openxmlformats.org";
export const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

export const attribute = (text: string): string => `"${text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;

export const listXml = (tag: string, items: readonly string[]): string =>
  `<${tag} count="${items.length}">${items.join("")}</${tag}>`;
