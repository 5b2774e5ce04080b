import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { mapInputs, perStep, type Plan } from "./steps.ts";

export function digest(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value)))).slice(0, 32);
}

/** Equal for plans that give equal rows. Plans hold no ids, labels or positions, so those never change it. */
export const fingerprint: (plan: Plan) => string = perStep((step) => digest(mapInputs(step, fingerprint)));
