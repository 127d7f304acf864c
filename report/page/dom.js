// Small helpers. Text enters the page as text nodes only, and never as HTML.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} kind a tag and any classes, as in "td.name"
 * @param {...(Node | string)} children
 */
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  element.append(...children);
  return element;
}

/** @param {string} text */
const commandBlock = (text) => make("pre.command", text);

/** @type {(label: string, action: () => void) => HTMLElement} */
const button = (label, action) => Object.assign(make("button", label), { onclick: action });

/** @type {(kind: string, name: string) => HTMLElement} */
const nameTag = (kind, name) => Object.assign(make(`${kind}.name`, name), { title: name });

/**
 * Keeps a name that runs from right to left from turning the sentence around it.
 * @param {Bot} bot
 */
const nameInText = (bot) => `\u2068${bot.name}\u2069`;

const NUMBER_FORMATS = [0, 1, 2].map(
  (places) =>
    new Intl.NumberFormat("en", { minimumFractionDigits: places, maximumFractionDigits: places }),
);

/** @param {number} value */
function figure(value, places = 0) {
  return NUMBER_FORMATS[places].format(Number(value.toFixed(places)) || 0).replace("-", "−");
}

/** @type {(count: number, one: string, many?: string) => string} */
const counted = (count, one, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

/** @param {number} colour */
const cssColour = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** @type {(summary: Summary, match: number) => string} */
const viewCommand = (summary, match) =>
  summary.hasStates
    ? `agon replay ${summary.hasScene ? "view" : "dump"} ${summary.file}:${match}`
    : `agon logs ${summary.file}:${match} --referee`;
