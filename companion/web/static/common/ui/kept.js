// What was typed into a form outlasts the screen: a look at the rules, a change of language or a reload.

/**
 * One value for this tab and this board. `change` takes only the parts that a person has touched, so that all
 * the others can go on following the server.
 * @template {object} T @param {string} name @param {T} untouched
 */
export function kept(name, untouched) {
  const key = `companion.${name}${location.pathname}`;
  let value = untouched;
  try {
    value = { ...untouched, ...JSON.parse(sessionStorage.getItem(key) ?? "{}") };
  } catch {
    // Storage is blocked: it then lasts until the page is reloaded.
  }

  /** @param {T} next */
  function store(next) {
    value = next;
    try {
      sessionStorage.setItem(key, JSON.stringify(next));
    } catch {
      // As above.
    }
  }

  return {
    get: () => value,
    change: (/** @type {Partial<T>} */ parts) => store({ ...value, ...parts }),
    forget: () => store(untouched),
  };
}
