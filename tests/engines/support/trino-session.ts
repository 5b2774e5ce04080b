import { Protocol } from "../../../engine/backends/trino/driver/protocol.ts";

/** Every job opens with the same question, which takes Trino longer than most queries. Not for tests of the driver. */
export function askForSessionOnce() {
  const { pages } = Protocol.prototype;
  const answers = new Map();
  Protocol.prototype.pages = async function* (sql, ...rest) {
    if (!sql.startsWith("SHOW SESSION")) return yield* pages.call(this, sql, ...rest);
    if (!answers.has(sql)) {
      const answer = [];
      for await (const page of pages.call(this, sql, ...rest)) answer.push(page);
      answers.set(sql, answer);
    }
    yield* answers.get(sql);
  };
}
