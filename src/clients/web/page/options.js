/** The options in the page's address. Choices are written back to it, so a reload keeps them. */
const options = new URLSearchParams(location.search);

/** @type {Record<string, Record<string, string>>} */
const SHORTHANDS = { face: { view: "face" }, wizard: { tab: "wizard", picture: "off" } };

for (const [shorthand, meaning] of Object.entries(SHORTHANDS)) {
  if (options.has(shorthand) && options.get(shorthand) !== "off") {
    Object.entries(meaning).forEach(([name, value]) => options.set(name, value));
  }
  options.delete(shorthand);
}

/** @param {string} name */
export function option(name) {
  return options.get(name) ?? undefined;
}

/**
 * @param {string} name
 * @param {string} value
 */
export function setOption(name, value) {
  options.set(name, value);
  history.replaceState(null, "", `?${options}`);
}
