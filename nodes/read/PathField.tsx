import { Autocomplete, Button, TextField } from "@mui/material";
import { type ReactNode, useState } from "react";
import { isError } from "../../engine/graph/report.ts";
import { typedText } from "../../engine/plan/values.ts";
import { useField, useHost } from "../shared/form/context.tsx";
import { Line, Messages, share } from "../shared/form/layout.tsx";

/** A path that can be typed, picked from the workspace, or made by copying a file in. */
export function PathField(): ReactNode {
  const { listFiles, chooseFile } = useHost();
  const { value, problems, set, type } = useField("path");
  const [files, setFiles] = useState<readonly string[]>([]);
  const path = typedText(value);
  return (
    <Line>
      <Autocomplete
        freeSolo
        disableClearable
        forcePopupIcon
        autoHighlight={false}
        sx={share()}
        options={files}
        value={path}
        inputValue={path}
        onOpen={() => void listFiles().then(setFiles)}
        onInputChange={(_, text, reason) => reason === "input" && type(text || undefined)}
        onChange={(_, chosen) => set(chosen)}
        renderInput={(params) => (
          <TextField {...params} label="Path" placeholder="Choose or type…" error={problems.some(isError)} />
        )}
      />
      <Button
        variant="outlined"
        sx={{ height: 34 }}
        onClick={() => void chooseFile().then((added) => added && set(added))}
      >
        Browse…
      </Button>
      <Messages problems={problems} />
    </Line>
  );
}
