// Light or dark. A classic script, not a module, so that it runs before the first paint.
(() => {
  const KEY = "companion.theme";
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {string | null} */
  let chosen = null;
  try {
    chosen = localStorage.getItem(KEY);
  } catch {
    // Storage is blocked: follow the system.
  }

  const current = () => chosen ?? (systemDark.matches ? "dark" : "light");

  function apply() {
    document.documentElement.dataset.theme = current();
    document.getElementById("theme")?.setAttribute("aria-pressed", String(current() === "dark"));
  }

  function toggle() {
    chosen = current() === "dark" ? "light" : "dark";
    apply();
    try {
      localStorage.setItem(KEY, chosen);
    } catch {
      // The choice then lasts until the page is closed.
    }
  }

  apply();
  systemDark.addEventListener("change", apply);
  addEventListener("DOMContentLoaded", () => {
    apply();
    document.getElementById("theme")?.addEventListener("click", toggle);
  });
})();
