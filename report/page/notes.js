// What the bots of a match said and measured, at the tick that is shown, and the match's marks.

const SVG = "http://www.w3.org/2000/svg";
// With more seats that have notes, the reader picks one.
const SEATS_AT_ONCE = 4;

/**
 * The place of the last tick that is no later than this one, or -1.
 * @type {(ticks: number[], tick: number) => number}
 */
function lastUpTo(ticks, tick) {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ticks[middle] <= tick) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {number} value */
const shortNumber = (value) => String(Number(value.toPrecision(5))).replace(/^-/, "−");

/** @type {(tag: string, attributes: Record<string, string>) => Element} */
function svgElement(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {HTMLElement} element */
function scrollToEnd(element) {
  element.scrollTop = element.scrollHeight;
}

/**
 * One series over the whole match.
 * @type {(series: Series, length: number, seek: (tick: number) => void) => Follower}
 */
function chartOf({ name, ticks, values }, length, seek) {
  const high = values.reduce((a, b) => Math.max(a, b));
  const low = values.reduce((a, b) => Math.min(a, b), name === "move_ms" ? 0 : high);
  // Halved, so that the range of any two numbers is finite.
  const yOf = (/** @type {number} */ value) =>
    high > low ? (high / 2 - value / 2) / (high / 2 - low / 2) : 0.5;
  const picture = svgElement("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  if (low < 0 && high > 0) picture.append(svgElement("path", { d: `M0 ${yOf(0)}H1` }));
  const points = ticks.map((tick, index) => `${tick / length},${yOf(values[index])}`);
  picture.append(svgElement("polyline", { points: [points[0], ...points].join(" ") }));
  const [value, cursor] = [make("b"), make("i.cursor")];
  const area = make("div.area", picture, cursor);
  area.onclick = ({ clientX }) => {
    const { left, width } = area.getBoundingClientRect();
    seek(Math.round(((clientX - left) / width) * length));
  };
  const range = make("span.faint", `${shortNumber(low)} to ${shortNumber(high)}`);
  return {
    element: make("div.chart", make("div.about", make("bdi.name", name), value, range), area),
    follow(tick) {
      const index = lastUpTo(ticks, tick);
      value.textContent = index < 0 ? "–" : shortNumber(values[index]);
      value.classList.toggle("faint", ticks[index] !== tick);
      placed(cursor, (100 * tick) / length);
    },
  };
}

/**
 * The lines of the tick that is shown, or else the last before it.
 * @type {(log: LogPart[]) => Follower}
 */
function linesOf(log) {
  const ticks = log.map(([tick]) => tick || 0);
  const [when, lines] = [make("span.faint"), make("pre.lines")];
  return {
    element: make("div", when, lines),
    follow(tick) {
      const last = lastUpTo(ticks, tick);
      const parts = last < 0 ? [] : log.slice(lastUpTo(ticks, ticks[last] - 1) + 1, last + 1);
      const moment = ticks[last] < 0 ? "its start" : `tick ${figure(ticks[last] || 0)}`;
      when.textContent = last < 0 ? "Nothing logged yet" : `Logged at ${moment}`;
      const text = parts.map(([, part]) => part).join("");
      if (lines.textContent === text) return;
      lines.textContent = text;
      scrollToEnd(lines);
    },
  };
}

/**
 * A seat is out from the first frame that shows it so.
 * @type {(clip: Clip) => Mark[]}
 */
function marksOf({ marks, seats, frames, captions }) {
  const all = [...marks];
  seats.forEach(({ fault }, seat) => {
    if (fault) {
      all.push({ tick: fault.tick, seat, text: FAULT_VERBS[fault.kind] });
      return;
    }
    frames.forEach((rows, frame) => {
      const [, , caption, , out] = rows[FIRST_SEAT_ROW + seat];
      if (out === 1 && frame > 0 && frames[frame - 1][FIRST_SEAT_ROW + seat][4] === 0)
        all.push({ tick: rows[0][0], seat, text: `is out (${captions[caption]})` });
    });
  });
  return all.sort((a, b) => a.tick - b.tick);
}

class Notes {
  /**
   * @param {string[]} names by seat
   * @param {Clip} clip
   * @param {number} length of the match, in ticks
   * @param {(tick: number) => void} seek
   */
  constructor(names, clip, length, seek) {
    this.names = names;
    this.marks = marksOf(clip);
    this.length = Math.max(length, 1);
    this.seek = seek;
    /** @type {{seat: number, element: HTMLElement, followers: Follower[]}[]} */
    this.blocks = [];
    clip.seats.forEach(({ log, series }, seat) => {
      const followers = series.map((each) => chartOf(each, this.length, seek));
      if (log.length > 0 && log[0][0] !== null) followers.unshift(linesOf(log));
      if (followers.length === 0) return;
      const parts = followers.map(({ element }) => element);
      const element = make("div.seat-notes", make("h3", make("bdi", names[seat])), ...parts);
      this.blocks.push({ seat, element, followers });
    });
    this.tick = 0;
  }

  /**
   * @param {number} firstSeat the one that the reader asked for, or -1
   * @param {(tick: number) => number} shareOf how far along the slider a tick lies
   */
  show(firstSeat, shareOf) {
    const { blocks } = this;
    blocks.sort((a, b) => Number(b.seat === firstSeat) - Number(a.seat === firstSeat));
    byId("notes").replaceChildren(...blocks.map(({ element }) => element));
    byId("player").classList.toggle("with-notes", blocks.length > 0);
    if (blocks.length > SEATS_AT_ONCE) this.addPicker();
    const buttons = this.marks.map((mark) => {
      const title = `Tick ${figure(mark.tick)}: ${this.sentence(mark)}`;
      const jump = Object.assign(
        button("", () => this.seek(mark.tick)),
        { title, ariaLabel: title, tabIndex: -1 },
      );
      return placed(jump, 100 * shareOf(mark.tick));
    });
    byId("marks").replaceChildren(...buttons);
    byId("next-mark").hidden = buttons.length === 0;
  }

  addPicker() {
    const options = this.blocks.map(({ seat }) => new Option(`${seat}: ${this.names[seat]}`));
    const picker = /** @type {HTMLSelectElement} */ (make("select", ...options));
    picker.ariaLabel = "Whose log and figures";
    const pick = () => {
      this.blocks.forEach(({ element }, index) => {
        element.hidden = index !== picker.selectedIndex;
      });
      this.follow(this.tick);
    };
    picker.onchange = pick;
    byId("notes").prepend(picker);
    pick();
  }

  /** @param {Mark} mark */
  sentence({ seat, text }) {
    return `\u2068${this.names[seat]}\u2069 ${text}`;
  }

  /** @param {number} tick */
  follow(tick) {
    this.tick = tick;
    for (const { element, followers } of this.blocks) {
      if (!element.hidden) followers.forEach((follower) => follower.follow(tick));
    }
    const here = this.marks.filter((mark) => mark.tick === tick);
    byId("mark-text").textContent = here.map((mark) => this.sentence(mark)).join("; ");
  }

  /**
   * Goes round to the first mark after the last.
   * @param {number} direction 1 or -1
   */
  jump(direction) {
    const marks = direction > 0 ? this.marks : [...this.marks].reverse();
    const next = marks.find(({ tick }) => (tick - this.tick) * direction > 0) || marks[0];
    if (next) this.seek(next.tick);
  }
}
