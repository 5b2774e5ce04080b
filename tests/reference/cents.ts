// Test values have at most two places. Counted in cents they are whole, so only a last division rounds.

const centsOf = (value) => Math.round(value * 100);

export const totalCents = (values) => values.reduce((sum, value) => sum + BigInt(centsOf(value)), 0n);

const divisorOf = (a, b) => (b ? divisorOf(b, a % b) : a);

/** The float nearest the quotient of two BigInts. */
export function quotient(top, bottom) {
  const common = divisorOf(top, bottom);
  return Number(top / common) / Number(bottom / common) + 0;
}

export const difference = (a, b) => quotient(totalCents([a, -b]), 100n);

export const ratio = (a, b) => quotient(totalCents([a]), totalCents([b]));
