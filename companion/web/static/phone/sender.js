// Posts frames one at a time, so that a slow network sends fewer and never builds a queue.

const FRAME_MS = 210; // the tracker looks at five frames a second
const RETRY_MS = 1000;
const TIMEOUT_MS = 10_000;
const FINAL_STATUSES = [401, 403, 409]; // shut out, or replaced by another camera

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const trouble = (label, message) => ({ label, message, tone: "bad", advice: [] });

/** Sends until `signal` aborts. Resolves to the server's reason if the server ends it. */
export async function sendFrames(lens, signal, onState) {
  const url = `/api/camera/frames?sender=${crypto.randomUUID()}`;
  while (!signal.aborted) {
    const nextFrame = pause(FRAME_MS);
    const { state, refusal } = await sendOne(lens, url);
    if (signal.aborted) break;
    if (refusal) return refusal;
    if (state) onState(state);
    await (state?.tone === "bad" ? pause(RETRY_MS) : nextFrame);
  }
  return null;
}

async function sendOne(lens, url) {
  let body;
  try {
    body = await lens.frame();
  } catch (error) {
    return { state: trouble("Camera stopped", error.message) };
  }
  if (!body) return {};
  try {
    const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const answer = await response.json();
    if (FINAL_STATUSES.includes(response.status)) return { refusal: answer.error };
    return { state: response.ok ? answer : trouble("Not sending", answer.error) };
  } catch {
    return {
      state: trouble(
        "Reconnecting",
        "The computer cannot be reached. Check the Wi-Fi; this page keeps trying.",
      ),
    };
  }
}
