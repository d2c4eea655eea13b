import { openTranscript } from "./openTranscript";
import type { Services } from "./services";

/** Without a thread to describe, it first offers the transcripts. */
export async function showStatus(services: Services): Promise<void> {
  if (!services.status.hasThread) await openTranscript(services, undefined);
  await services.status.reveal();
}
