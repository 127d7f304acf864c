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

/** @type {(label: string, action: () => void) => HTMLElement} */
const button = (label, action) => Object.assign(make("button", label), { onclick: action });

/** @param {string} text */
function commandBlock(text) {
  const command = make("pre.command", text);
  const copy = button("Copy", () => {
    // The newer navigator.clipboard is missing on a page that is served without HTTPS.
    getSelection()?.selectAllChildren(command);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    setTimeout(() => (copy.textContent = "Copy"), 2000);
  });
  return make("div.copyable", command, copy);
}

/** @type {(element: HTMLElement, percent: number) => HTMLElement} */
function placed(element, percent) {
  element.style.left = `${percent}%`;
  return element;
}

/** @type {(name: string, ...children: (Node | string)[]) => HTMLElement} */
const botLink = (name, ...children) =>
  Object.assign(make("a", ...children), {
    href: `#${new URLSearchParams({ bot: name })}`,
    title: name,
    dir: "auto",
  });

// Names often differ only at their ends, so it is the middle of a long one that gives way.
const NAME_END = 6;

/** @param {string} name */
function fittedName(name) {
  const letters = name.match(/\P{M}\p{M}*|\p{M}+/gu) || [];
  const end = letters.splice(Math.max(letters.length - NAME_END, 0));
  const link = botLink(name, make("span", letters.join("")), make("span", end.join("")));
  link.classList.add("fitted");
  return link;
}

/**
 * For a menu, which cuts off the end of what does not fit.
 * @param {Bot} bot
 */
function shortName({ name }) {
  const letters = [...name];
  if (letters.length > 20) letters.splice(8, letters.length - 17, "…");
  return `\u2068${letters.join("")}\u2069`;
}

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
