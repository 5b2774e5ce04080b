// Reduces a spelling to its words and numbers, without case, accents or punctuation.

export interface Reduced {
  /** In the order written. */
  readonly words: readonly string[];
  /** Those that tell one of a series from another, in the order written. They must always be equal. */
  readonly numbers: string;
  /** The words and numbers in order, without the spaces. Never empty. */
  readonly joined: string;
  /** How much there is to go by, in letters. An ideograph or a syllable counts as several. */
  readonly size: number;
  /** Like `SKU-1042`, in which any other letter makes another thing. */
  readonly isCode: boolean;
}

/** Letters that Unicode does not take apart. */
const PLAIN: Readonly<Record<string, string>> = {
  ...{ ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", þ: "th", ł: "l", ħ: "h", ı: "i" },
  ...{ ς: "σ", ё: "е" },
};
const UNUSUAL = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
/** In other scripts a mark makes another letter, or is a vowel. */
const ACCENTS = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}\u064b-\u065f])\p{Mn}+|\u0640/gu;
/** Apostrophes, trade marks, and what does not show. */
const IGNORED = /['’‘`´ʼ™®©\p{Cf}\p{Variation_Selector}]/gu;
const NUMBER = String.raw`(?:(?<![\p{L}\p{N}])[-−.])?\p{N}+(?:[.,]\p{N}+)*`;
/** `C++`, `C#`, `$` and the grade `A-` mean something by their signs. */
const SIGN = String.raw`[\p{S}%]|(?<=\p{L})#|(?<=^\p{L}{1,3})[-−*]$`;
const TOKEN = new RegExp(String.raw`(${NUMBER})|[\p{L}\p{M}]+|${SIGN}`, "gu");
const INITIAL = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]$/u;
export const SYLLABIC = /[\p{sc=Han}\p{sc=Hangul}]/u;
const SYLLABLE_SIZE = 3;

function folded(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase().replace(IGNORED, "");
  return text
    .replace(IGNORED, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .normalize("NFC")
    .replace(UNUSUAL, (letter) => PLAIN[letter] ?? letter);
}

export function reduced(spelling: string): Reduced {
  const text = folded(spelling).trim();
  const [words, numbers]: [string[], string[]] = [[], []];
  let [joined, followsInitial] = ["", false];
  for (const [token, number] of text.replace(/&|(?<= )\+(?= )/g, " and ").matchAll(TOKEN)) {
    const isInitial = INITIAL.test(token);
    joined += number ? ` ${number} ` : token;
    if (number) numbers.push(number);
    // "S.A." is the word "SA", and is not "A.S.".
    else words.push(isInitial && followsInitial ? `${words.pop()}${token}` : token);
    followsInitial = isInitial;
  }
  const letters = words.join("");
  return {
    words,
    numbers: numbers.join(" "),
    // What is all punctuation is known by that.
    joined: joined || `\0${spelling.trim()}`,
    size: letters.length * (SYLLABIC.test(letters) ? SYLLABLE_SIZE : 1),
    isCode: numbers.length > 0 && !/\s/.test(text),
  };
}
