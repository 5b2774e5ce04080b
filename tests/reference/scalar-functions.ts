// Formula functions, a character or a day at a time. Dates are written like 2025-03-14.

const characters = (text) => [...text];

export function similarity(first, second) {
  const [a, b] = [first, second].map(characters);
  let above = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const letter of a) {
    const row = [above[0] + 1];
    b.forEach((other, at) => row.push(Math.min(row[at] + 1, above[at + 1] + 1, above[at] + Number(letter !== other))));
    above = row;
  }
  const longer = Math.max(a.length, b.length);
  return longer ? (longer - above.at(-1)) / longer : 1;
}

export const position = (text, part) =>
  text.includes(part) ? characters(text.slice(0, text.indexOf(part))).length + 1 : 0;

const isInWord = (character = " ") => /[\p{L}\p{M}\p{N}]/u.test(character);

export function proper(text) {
  const all = characters(text);
  let endingAt;
  const cased = all.map((character, at) => {
    if (isInWord(all[at - 1]) || !isInWord(character)) return character.toLowerCase();
    const isShort = !isInWord(all[at + 1]) || !isInWord(all[at + 2]);
    const followsEnding = endingAt !== undefined && all.slice(endingAt, at - 1).every(isInWord);
    const isEnding = isShort && /['’]/.test(all[at - 1] ?? "") && isInWord(all[at - 2]) && !followsEnding;
    endingAt = isEnding ? at : undefined;
    return isEnding ? character.toLowerCase() : character.toUpperCase();
  });
  return cased.join("");
}

const STROKED = { Ø: "O", ø: "o", Ł: "L", ł: "l", Đ: "D", đ: "d", Ħ: "H", ħ: "h", Ŧ: "T", ŧ: "t", ı: "i" };

export const unaccent = (text) =>
  characters(text.normalize("NFD").replace(/(?<=[\p{Script=Latin}\p{Script=Greek}])[\u0300-\u036f]+/gu, ""))
    .map((letter) => STROKED[letter] ?? letter)
    .join("")
    .normalize();

/** Of a number as it is written, without an exponent. */
export function formatNumber(written, places) {
  const [whole, fraction = ""] = written.replace("-", "").split(".");
  const unit = 10n ** BigInt(fraction.length + Math.max(-places, 0));
  const scaled = BigInt(whole + fraction) * 10n ** BigInt(Math.max(places, 0));
  const rounded = ((2n * scaled + unit) / (2n * unit)) * 10n ** BigInt(Math.max(-places, 0));
  const one = 10n ** BigInt(Math.max(places, 0));
  const sign = rounded && written.startsWith("-") ? "-" : "";
  return (
    sign + (rounded / one).toLocaleString("en") + (places > 0 ? `.${String(rounded % one).padStart(places, "0")}` : "")
  );
}

const isLeap = (year) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
const daysIn = (year, month) => [31, isLeap(year) ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
const partsOf = (date) => date.slice(0, 10).split("-").map(Number);

export function makeDate(year, month, day) {
  const isReal = year >= 1 && year <= 9999 && day >= 1 && day <= daysIn(year, month);
  return isReal ? [year, month, day].map((part, at) => String(part).padStart(at ? 2 : 4, "0")).join("-") : null;
}

export function lastDay(date) {
  const [year, month] = partsOf(date);
  return makeDate(year, month, daysIn(year, month));
}

export function monthsBetween(from, to) {
  if (to < from) return 0 - monthsBetween(to, from);
  const [[year, month, day], [laterYear, laterMonth, laterDay]] = [from, to].map(partsOf);
  return (laterYear - year) * 12 + laterMonth - month - Number(laterDay < day);
}

export function yearsBetween(from, to) {
  if (to < from) return 0 - yearsBetween(to, from);
  return partsOf(to)[0] - partsOf(from)[0] - Number(to.slice(5, 10) < from.slice(5, 10));
}

/** The year and the quarter, found by walking on to the fiscal year's last month. */
export function fiscal(date, firstMonth) {
  let [year, month] = partsOf(date);
  let monthsLeft = 0;
  for (; (month % 12) + 1 !== firstMonth; monthsLeft++)
    [year, month] = month === 12 ? [year + 1, 1] : [year, month + 1];
  return [year, 4 - Math.floor(monthsLeft / 3)];
}
