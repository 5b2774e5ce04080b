import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { findChromium } from "./chromium.js";

const chosen = findChromium();

function installed() {
  const playwright = fileURLToPath(import.meta.resolve("@playwright/test/cli"));
  return spawnSync(process.execPath, [playwright, "install", "chromium"], { stdio: "inherit" }).status === 0;
}

if (!existsSync(chosen ?? chromium.executablePath()) && (chosen || !installed())) {
  console.error(
    `The browser tests need Chromium, and ${chosen ? `there is none at ${chosen}` : "none could be found or downloaded"}.\n` +
      "Install it (on Debian: apt-get install chromium), or set MULLION_CHROMIUM to the path of Chromium or Chrome.",
  );
  process.exit(1);
}
