// The labels of each node type whose messages name a setting.
export { default as aggregate } from "./aggregate/labels.ts";
export { default as "analytic-query" } from "./analytic-query/labels.ts";
export { default as check } from "./check/labels.ts";
export { default as fill } from "./fill/labels.ts";
export { default as limit } from "./limit/labels.ts";
export { default as pivot } from "./pivot/labels.ts";
export { default as rank } from "./rank/labels.ts";
export { default as read } from "./read/labels.ts";
export { default as "read-table" } from "./read-table/labels.ts";
export { default as recode } from "./recode/labels.ts";
export { default as "running-formula" } from "./running-formula/labels.ts";
export { default as shift } from "./shift/labels.ts";
export { default as window } from "./window/labels.ts";
export { default as write } from "./write/labels.ts";
export { default as "write-table" } from "./write-table/labels.ts";
