/** The specification calls this input an error. */
export class Refusal extends Error {}
