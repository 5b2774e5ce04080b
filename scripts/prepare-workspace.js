// Puts the first example in the workspace that `npm start` opens, leaving alone whatever is already there.
import { cpSync } from "node:fs";

cpSync("examples/sales-by-region", "workspace", { recursive: true, force: false });
