import fc from "fast-check";
import { expect, test } from "vitest";
import { similarGroups } from "./groups.ts";
import { nearWords } from "./slips.ts";

/** Each is a spelling with one row, or a spelling and its count. */
const groupsOf = (...values) =>
  similarGroups(values.map((each) => [each].flat()).map(([value, count = 1]) => ({ value, count })));

test.each([
  ["Velmar Tools", "VELMAR TOOLS", "velmar  tools ", "Velmar-Tools.", "VelmarTools", "Tools, Velmar", "Velmar Tools™"],
  ["Société Générale", "Societe Generale", "SOCIE\u0301TE\u0301 GÉNÉRALE"],
  ["Straße 5", "STRASSE 5", "Strasse5"],
  ["Łódź", "Lodz"],
  ["İzmir", "izmir", "IZMIR"],
  ["O'Darrow & Sons Ltd", "O’Darrow and Sons Limited", "ODarrow + Sons L.T.D."],
  ["Velmar Tools", "Velmra Tools", "Velmar Tols", "Velmarr Tools", "Velmor Tools", "Tools Velmer"],
  ["Zelvenmühle", "Zelvenmuehle"],
  ["USA", "U.S.A.", "usa"],
  ["AB-12", "ab 12", "AB12"],
  ["ООО Ромашка", "ооо «Ромашка»", "Ромашка ООО", "ООО Ромашак"],
  ["Οδυσσέας", "ΟΔΥΣΣΕΑΣ"],
  ["مُحَمَّد", "محمد"],
  ["田中 太郎", "田中太郎", "太郎　田中"],
  ["ﾄﾖｶﾜ", "トヨカワ"],
  ["?", " ? "],
])("one group: %j", (...values) => {
  expect(groupsOf([values[0], 5], ...values.slice(1)).map((group) => group.toSorted())).toEqual([values.toSorted()]);
});

test.each([
  ["Store 12", "Store 13", "Store 21", "Store 1 2", "Store 1.2", "Store 112"],
  ["Block 1 Unit 2", "Block 2 Unit 1"],
  ["-5", "5", ".5", "5%", "$5", "€5"],
  ["Growth Fund II", "Growth Fund III", "Growth Fund VII", "Growth Fund VIII"],
  ["Warehouse A", "Warehouse B", "Warehouse"],
  ["A&B Motors", "A&C Motors"],
  ["Velmar S.A.", "Velmar A.S."],
  ["Velmar LLC", "Velmar LLP"],
  ["NY", "NJ", "YN", "ABCD", "ABDC", "ABCE", "A-B", "B-A"],
  ["BOLTS-1042", "BELTS-1042"],
  ["ZONEXA", "ZONEXB", "ZONEXC"],
  ["A", "A+", "A-", "C", "C#", "C++"],
  ["Iran", "Iraq", "Gambia", "Zambia", "Austria", "Australia", "male", "female", "Active", "Inactive"],
  ["北京华新科技有限公司", "南京华新科技有限公司", "東京", "大阪"],
  ["कमल", "कमाल", "कोमल", "かき", "かぎ"],
  ["?", "-", "...", "", "😀", "😢"],
])("no group: %j", (...values) => expect(groupsOf(...values)).toEqual([]));

test("a chain of near neighbours is not one group", () => {
  const chain = [["Marlowick", 9], "Marlowik", "Marlwik", "Marwik", "Marik"];
  const groups = groupsOf(...chain);
  expect(groups[0]).toEqual(["Marlowick", "Marlowik"]);
  expect(Math.max(...groups.map(({ length }) => length))).toBeLessThanOrEqual(3);
});

const OWNERS = "Anwick Brell Corvan Dunmow Elstow Farrant Gosling Hythe Ingram Jessop Kirby Lomax".split(" ");

test("the other names tell a real word from a slip", () => {
  const bakers = OWNERS.slice(0, 6).map((name) => `${name} Baker`);
  const barkers = OWNERS.slice(5).map((name) => `${name} Barker`);
  expect(groupsOf(...bakers, ...barkers)).toEqual([]);
});

test("a word that many names have is recognised after any slip, and beside a second one", () => {
  const groups = groupsOf(
    ...OWNERS.map((name) => `${name} Logistics Ltd`),
    "Hythe Logistics Ldt",
    "Gosilng Logistcs Ltd",
  );
  expect(groups.sort()).toEqual([
    ["Gosling Logistics Ltd", "Gosilng Logistcs Ltd"],
    ["Hythe Logistics Ltd", "Hythe Logistics Ldt"],
  ]);
});

test("among hundreds of codes that are a letter apart, only case and spacing count", () => {
  const letters = [..."bcdfghjklmnpqrstvwxz"];
  const codes = letters.flatMap((a) => letters.map((b) => [`QUOA${a}E${b}`.toUpperCase(), 3 + letters.indexOf(a) * 9]));
  expect(groupsOf(...codes, "quoa beb")).toEqual([["QUOABEB", "quoa beb"]]);
});

test("the groups with the most rows come first, each led by its commonest spelling, or else its tidiest", () => {
  expect(groupsOf("OSLO", "Oslo ", "Oslo", ["Bergen", 2], ["bergen", 7])).toEqual([
    ["bergen", "Bergen"],
    ["Oslo", "OSLO", "Oslo "],
  ]);
});

test("the index finds exactly the words that one slip can make", () => {
  const slipsOf = (word) =>
    Array.from({ length: word.length + 1 }, (_, at) => [word.slice(0, at), word.slice(at)]).flatMap(([head, tail]) => [
      head + tail.replace(/^(.)(.)/, "$2$1"),
      ...["", ..."abc"].flatMap((letter) => [head + letter + tail, head + letter + tail.slice(1)]),
    ]);
  fc.assert(
    fc.property(fc.uniqueArray(fc.stringMatching(/^[abc]{2,5}$/), { maxLength: 25, size: "max" }), (words) => {
      const near = nearWords(new Map(words.map((word) => [word, 1])));
      for (const word of words)
        expect((near.get(word) ?? []).map((each) => each.word).sort()).toEqual(
          words.filter((other) => other !== word && slipsOf(word).includes(other)).sort(),
        );
    }),
    { seed: 1 },
  );
});
