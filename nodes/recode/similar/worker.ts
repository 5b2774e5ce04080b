// Compares the values off the page's thread.
import { proposalsFor } from "./proposals.ts";

export type Request = Parameters<typeof proposalsFor>;

onmessage = ({ data }: MessageEvent<Request>) => postMessage(proposalsFor(...data));
