// Users' text reaches a page only as text nodes, never as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));
export const pageData = () => JSON.parse(byId("data").textContent);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {number | null} value */
export function formatNumber(value) {
  if (value === null) return "–";
  if (value !== 0 && Math.abs(value) < 1e-3) return value.toExponential(1);
  return value.toLocaleString(
    "en",
    Math.abs(value) < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 },
  );
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} prefix @param {number} frame @param {number} digits */
export const frameFileName = (prefix, frame, digits) => `${prefix}_${`${frame}`.padStart(digits, "0")}.png`;

/** @param {Record<string, () => void>} actions by KeyboardEvent.key */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const controls = event.key === " " ? "button, summary, select" : "select, input:not(.scrubber)";
    const taken = !/^[\w+=-]$/.test(event.key) && target.matches(controls);
    if (taken || event.ctrlKey || event.metaKey || event.altKey || !(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/** Lets + and − step through a list of zooms. @param {HTMLSelectElement} zoom @param {() => void} changed */
export function onZoomKeys(zoom, changed) {
  /** @param {number} steps */
  const step = (steps) => () => {
    zoom.selectedIndex = Math.max(0, Math.min(zoom.selectedIndex + steps, zoom.length - 1));
    changed();
  };
  onKeys({ "+": step(1), "=": step(1), "-": step(-1) });
}
