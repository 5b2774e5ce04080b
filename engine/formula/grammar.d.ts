declare module "*.grammar" {
  export const parser: import("@lezer/lr").LRParser;
}

declare module "*.grammar.terms" {
  const terms: Record<string, number>;
  export = terms;
}
