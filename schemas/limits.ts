// Far above what people bring, so that anything past them is refused at once rather than after a long wait.
export const LARGEST_PROJECT_MB = 100;
export const MOST_NODES = 5000;
export const DEEPEST_PROJECT = 500;
export const MOST_COLUMNS = 20_000;
/** A project travels as a string inside JSON, which can double it. */
export const LARGEST_REQUEST_MB = 250;
