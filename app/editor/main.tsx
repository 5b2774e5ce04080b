import "./csp-setup.ts";
import "@fontsource-variable/inter";
import { CssBaseline, ThemeProvider } from "@mui/material";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./shell/App.tsx";
import { usePreferences } from "./state/preferences.ts";
import { queryClient } from "./state/query-client.ts";
import { startSession } from "./state/session.ts";
import { theme } from "./theme.ts";

startSession();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <ThemeProvider theme={theme} defaultMode={usePreferences.getState().theme} storageManager={null} noSsr>
      <CssBaseline enableColorScheme />
      <QueryClientProvider client={queryClient}>
        <App />
      </QueryClientProvider>
    </ThemeProvider>
  </StrictMode>,
);
