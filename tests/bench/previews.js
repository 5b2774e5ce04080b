import { setTimeout as sleep } from "node:timers/promises";
import { duckdb, FOLDER, jobNodes, jobSql, orders, saveProject } from "./data.js";
import { beside, cold, MULLION, paired, report, sameRows, timed, verdict, withServer } from "./measuring.js";

const PAGE = { output: "job", offset: 0, limit: 100 };

export async function previews() {
  const path = await orders("csv");
  const query = await duckdb();
  await query(`CREATE TABLE orders AS FROM read_csv('${FOLDER}/${path}', types = {amount: 'DECIMAL(18, 2)'})`);
  const whole = (options, offset = 0) => timed(() => query(`${jobSql("orders", options)} LIMIT 100 OFFSET ${offset}`));

  await withServer(async (ask) => {
    const page = (options, offset = 0) =>
      timed(async () => (await ask("preview", jobNodes({ path }, options), { ...PAGE, offset })).rows);
    await ask("preview", jobNodes({ path }), { ...PAGE, output: "orders" });
    // Each round is an edit that has not been seen, on a page whose partitions have not been picked out.
    await paired("First 100 rows after a form edit, source loaded", 0.1, {
      ours: (round) => page({ rows: 7 + round }, 100 * round),
      theirs: (round) => whole({ rows: 7 + round }, 100 * round),
      agree: sameRows,
    });
    await paired("The same after a further edit with the same partitions", undefined, {
      ours: (round) => page({ rows: 20 + round }),
      theirs: (round) => whole({ rows: 20 + round }),
      agree: sameRows,
    });
    const huge = (round) => ({ by: "region", rows: 7 + round });
    await paired("Five huge partitions: the first page", 1, {
      ours: (round) => page(huge(round)),
      theirs: (round) => whole(huge(round)),
      agree: sameRows,
    });
    const [[rows]] = await query("SELECT count(*) FROM orders");
    const far = (round) => Math.floor(rows / (2 + round));
    await paired("Five huge partitions: any other page, beside the query for the first", 0.02, {
      ours: (round) => page(huge(round), far(round)),
      theirs: (round) => whole(huge(round)),
      agree: async (ours, _, round) => sameRows(ours, (await whole(huge(round), far(round))).result),
    });

    const waits = [];
    for (const delay of [300, 1000, 2000]) {
      const stop = new AbortController();
      ask("preview", jobNodes({ path }, { by: "region", rows: delay }), PAGE, stop.signal).catch(() => undefined);
      await sleep(delay);
      stop.abort();
      const tiny = [{ id: "job", type: "table", columns: [{ name: "x", type: "integer" }], rows: [[delay]] }];
      waits.push((await timed(() => ask("preview", tiny, PAGE))).seconds);
    }
    report(
      "From cancelling a preview of huge partitions to the next answer",
      `at most ${Math.max(...waits).toFixed(2)} s; ${verdict(Math.max(...waits), 1)}`,
    );
  });
  query.close();

  const parquet = await orders("parquet");
  const project = saveProject(jobNodes({ path: parquet }));
  await paired("Cold `run --node --limit 100` on Parquet", 0.35, {
    ours: () => cold(MULLION, "run", project, "--node", "job", "--limit", "100", "--format", "jsonl"),
    theirs: () => cold(beside("by-hand.js"), `${jobSql(`'${parquet}'`)} LIMIT 100`),
    agree: (ours, theirs) =>
      sameRows(
        ours
          .trim()
          .split("\n")
          .map((line) => Object.values(JSON.parse(line))),
        JSON.parse(theirs),
      ),
  });
}
