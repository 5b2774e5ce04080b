// The benchmark's job in Polars, from one CSV file to another.
import pl from "nodejs-polars";

const [input, output] = process.argv.slice(2);
const amount = pl.col("amount");
pl.scanCSV(input)
  .sort(["customer", "day", "order_id"])
  .withColumns(
    amount.cumSum().over("customer").alias("running"),
    amount.shift(1).over("customer").alias("previous"),
    amount.rollingMean({ windowSize: 7, minPeriods: 1 }).over("customer").alias("mean"),
  )
  .sort("order_id")
  .collectSync()
  .writeCSV(output);
