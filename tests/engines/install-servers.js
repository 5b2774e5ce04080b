// Installs what `with-servers.js` would, for a caller that has other work to do meanwhile.
import { ensurePostgres } from "./servers/postgres.js";
import { ensureTrino } from "./servers/trino.js";

ensurePostgres();
ensureTrino();
