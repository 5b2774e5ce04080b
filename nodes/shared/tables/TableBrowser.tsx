import {
  Alert,
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  List,
  ListItemButton,
  Stack,
  TextField,
  Typography,
} from "@mui/material";
import { type ReactNode, useState } from "react";
import { useHost } from "../form/context.tsx";
import { HelpText } from "../form/layout.tsx";
import { type Loaded, useLoaded } from "./useLoaded.ts";

const MOST_LISTED = 300;

interface NamesProps {
  readonly noun: "schema" | "table";
  readonly names: Loaded<readonly string[]>;
  readonly chosen?: string;
  onChoose(name: string): void;
}

function Names({ noun, names: { value, failure }, chosen, onChoose }: NamesProps): ReactNode {
  const [search, setSearch] = useState("");
  const found = value?.filter((name) => name.toLowerCase().includes(search.toLowerCase()));
  return (
    <Box component="section" aria-label={`${noun}s`} sx={{ flex: noun === "table" ? 3 : 2, minWidth: 0 }}>
      <TextField
        fullWidth
        placeholder={`Find a ${noun}`}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        slotProps={{ htmlInput: { "aria-label": `Find a ${noun}` } }}
      />
      <List component="div" sx={{ height: 320, overflowY: "auto" }}>
        {failure && <Alert severity="error">{failure}</Alert>}
        {found?.slice(0, MOST_LISTED).map((name) => (
          <ListItemButton
            key={name}
            selected={name === chosen}
            onClick={() => onChoose(name)}
            sx={{ py: 0.5, px: 1, borderRadius: 1 }}
          >
            <Typography noWrap>{name}</Typography>
          </ListItemButton>
        ))}
        <Box sx={{ px: 1 }}>
          {!found && !failure && <HelpText>Asking the server…</HelpText>}
          {found?.length === 0 && <HelpText>There is no {search ? `such ${noun}` : `${noun} here`}.</HelpText>}
          {found && found.length > MOST_LISTED && <HelpText>Type to find the others.</HelpText>}
        </Box>
      </List>
    </Box>
  );
}

interface TableBrowserProps {
  readonly connection: string;
  readonly schema: string | undefined;
  onClose(choice?: { schema: string; table: string }): void;
}

export function TableBrowser({ connection, schema: given, onClose }: TableBrowserProps): ReactNode {
  const { servers } = useHost();
  const schemas = useLoaded(connection, () => servers.catalog(connection));
  const [chosen, setChosen] = useState(given);
  const schema =
    [chosen, "public", "default"].find((name) => name !== undefined && schemas.value?.includes(name)) ??
    schemas.value?.[0];
  const tables = useLoaded(schema, () => servers.catalog(connection, schema));
  return (
    <Dialog open fullWidth maxWidth="sm" onClose={() => onClose()}>
      <DialogTitle>Tables on {connection}</DialogTitle>
      <DialogContent sx={{ pb: 0 }}>
        {schemas.failure ? (
          <Alert severity="error">{schemas.failure}</Alert>
        ) : (
          <Stack direction="row" spacing={2}>
            <Names noun="schema" names={schemas} chosen={schema} onChoose={setChosen} />
            <Names
              key={schema}
              noun="table"
              names={schemas.value?.length === 0 ? schemas : tables}
              onChoose={(table) => onClose({ schema: schema ?? "", table })}
            />
          </Stack>
        )}
      </DialogContent>
      <DialogActions>
        <Button onClick={() => onClose()}>Cancel</Button>
      </DialogActions>
    </Dialog>
  );
}
