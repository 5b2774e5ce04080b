import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { mapInputs, stepInputs } from "./step-traits.ts";
import { type Plan, values } from "./steps.ts";
import { perStep } from "./traversal.ts";

export function digest(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value)))).slice(0, 32);
}

const NO_ROWS = values([], []);

/** Equal for plans that give equal rows. Plans hold no ids, labels or positions, so those never change it. */
export const fingerprint: (plan: Plan) => string = perStep((step) =>
  digest([mapInputs(step, () => NO_ROWS), stepInputs(step).map(fingerprint)]),
);
