// Asks to be let in, and waits. It imports nothing, since the other scripts need the token.

const EVERY_MS = 1000;
const address = `${location.pathname.replace(/\/$/, "")}/api/door`;

/** @param {string} state @param {Record<string, string>} [texts] by the id of their element */
function show(state, texts = {}) {
  for (const part of document.querySelectorAll("[data-in], #digits")) {
    if (part.id in texts && part.textContent !== texts[part.id]) part.textContent = texts[part.id];
    part.toggleAttribute("hidden", !(part.getAttribute("data-in") ?? state).includes(state));
  }
}

/** Resolves to whether to ask again. The ticket is stored, so that a reload makes no second request. */
async function ask() {
  const body = JSON.stringify({ ticket: sessionStorage.getItem(address) });
  const response = await fetch(address, { method: "POST", body });
  /** @type {Answer<"post", "/api/door"> & {error?: string}} */
  const { state, ticket, digits, error } = await response.json();
  show(response.ok ? state : "failed", { digits: digits ?? "", failure: error ?? "" });
  if (ticket) sessionStorage.setItem(address, ticket);
  else if (state !== "refused") sessionStorage.removeItem(address);
  if (state === "admitted") location.reload();
  return state === "waiting";
}

async function keepAsking() {
  const again = await ask().catch(() => {
    show("unheard");
    return true;
  });
  if (again) setTimeout(keepAsking, EVERY_MS);
}

keepAsking();
