// Imported before any schema is made: zod would otherwise try `eval`, which the page's policy forbids.
import { z } from "zod";

z.config({ jitless: true });
