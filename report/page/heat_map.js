// Each bot against each other, and what can be watched of the pairing that is picked.

const ON_PHONE = matchMedia("(max-width: 560px)").matches;
// Above these counts of bots, columns go by number, cells start without numbers, and rows without
// names.
const NAMED_COLUMNS = 5;
const LETTERS_ACROSS = ON_PHONE ? 30 : 56;
const NUMBERED_CELLS = ON_PHONE ? 8 : 12;
const NAMED_ROWS = ON_PHONE ? 20 : 36;

/**
 * Halves go to the even number, so that a share and the rest of it add up to 100.
 * @type {(part: number, whole: number) => number}
 */
function wholePercent(part, whole) {
  const percent = (100 * part) / whole;
  return percent % 1 === 0.5 ? 2 * Math.round(percent / 2) : Math.round(percent);
}

class HeatMap {
  /**
   * @param {Summary} summary
   * @param {Player} player
   */
  constructor(summary, player) {
    this.summary = summary;
    this.player = player;
    this.bots = summary.bots.slice(0, summary.pairs.length);
    this.table = /** @type {HTMLTableElement} */ (byId("map"));
    this.pickers = [inputById("row-bot"), inputById("column-bot")];
    this.fill();
    this.wire();
    this.describe(0, 1);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  results(row, column) {
    const [won, draws, lost, match, sure, beyondLuck] =
      this.summary.pairs[Math.max(row, column)][Math.min(row, column)];
    const [wins, losses] = row < column ? [won, lost] : [lost, won];
    return { wins, draws, losses, total: wins + draws + losses, match, sure, beyondLuck };
  }

  /** @type {(row: number, column: number) => HTMLElement} */
  cell(row, column) {
    const cell = make("td");
    if (row === column) return cell;
    Object.assign(cell.dataset, { row, column });
    const { wins, draws, total, beyondLuck } = this.results(row, column);
    if (total === 0) return Object.assign(cell, { textContent: "–" });
    const share = (wins + draws / 2) / total;
    const side = share > 0.5 ? "win" : "loss";
    const depth = beyondLuck ? Math.abs(200 * share - 100).toFixed() : 0;
    cell.style.background = `color-mix(in srgb, var(--${side}) ${depth}%, var(--even))`;
    cell.append(String(wholePercent(2 * wins + draws, 2 * total)));
    return cell;
  }

  fill() {
    const { bots, table, summary } = this;
    const named =
      bots.length <= NAMED_COLUMNS &&
      bots.every(({ name }) => name.length * bots.length <= LETTERS_ACROSS);
    /** @type {(place: number, withName: boolean) => HTMLElement} */
    const heading = (place, withName) => {
      const cell = withName
        ? make("th.name", make("div", named ? "" : `${place + 1} `, fittedName(bots[place].name)))
        : make("th", String(place + 1));
      if (place === 0 || place % 10 === 9) cell.dataset.mark = String(place + 1);
      return cell;
    };
    const places = [...bots.keys()];
    table.append(
      make("tr", make("th"), ...places.map((column) => heading(column, named))),
      ...places.map((row) =>
        make("tr", heading(row, true), ...places.map((column) => this.cell(row, column))),
      ),
    );
    table.style.setProperty("--bots", String(bots.length));
    table.classList.toggle("several", bots.length > NAMED_COLUMNS);
    table.classList.toggle("overview", bots.length > NUMBERED_CELLS);
    table.classList.toggle("nameless", bots.length > NAMED_ROWS);
    byId("zoom-label").hidden = bots.length <= NUMBERED_CELLS;
    byId("map-about").append(
      summary.solo
        ? "Per cent of seeds on which the row outscored the column; a tie counts half."
        : "Per cent of the points that the row took from the column.",
      summary.verdict ? "" : " A result that may be luck is grey.",
      bots.length < summary.bots.length ? ` Only the best ${bots.length} bots are here.` : "",
      " Pick a cell to watch.",
    );
    for (const picker of this.pickers) {
      picker.append(
        ...bots.map((bot, place) => new Option(`${place + 1}. ${shortName(bot)}`, `${place}`)),
      );
    }
  }

  wire() {
    /** @param {(row: number, column: number, cell: HTMLElement) => void} action */
    const onCell = (action) => (/** @type {Event} */ event) => {
      const cell = /** @type {HTMLElement} */ (event.target);
      if (cell.dataset.row) action(Number(cell.dataset.row), Number(cell.dataset.column), cell);
    };
    this.table.onclick = onCell((row, column) => {
      const [first] = this.describe(row, column);
      if (first) this.player.watch(first);
      else byId("pairing").scrollIntoView({ block: "nearest" });
    });
    this.table.onmouseover = onCell((row, column, cell) => {
      cell.title = this.sentence(row, column);
    });
    for (const picker of this.pickers) {
      picker.onchange = () =>
        this.describe(Number(this.pickers[0].value), Number(this.pickers[1].value));
    }
    byId("zoom").onchange = () => {
      this.table.classList.toggle("zoomed", inputById("zoom").checked);
      this.table.classList.toggle("overview", !inputById("zoom").checked);
    };
  }

  /** @type {(row: number, column: number) => string} */
  sentence(row, column) {
    const { wins, draws, losses, total, sure } = this.results(row, column);
    const [name, other] = [row, column].map((place) => nameInText(this.bots[place]));
    if (total === 0) return `${name} and ${other} have no rated result against each other.`;
    const record = `${figure(wins)} won, ${figure(draws)} drawn, ${figure(losses)} lost`;
    if (this.summary.verdict) return `${name} against ${other}: ${record}.`;
    const judgement = sure
      ? `${row < column ? name : other} is the stronger, with 95% confidence`
      : "Neither is yet shown to be the stronger overall";
    return `${name} against ${other}: ${record}. ${judgement}.`;
  }

  /** @type {(shown: Shown, row: number, column: number) => string} */
  offer(shown, row, column) {
    if (shown.seats.length <= 2) return matchLabel(this.summary, shown);
    const ranks = shown.seats
      .filter(({ bot }) => bot === row || bot === column)
      .sort((a, b) => a.rank - b.rank)
      .map(({ bot, rank }) => `${nameInText(this.bots[bot])} #${rank}`);
    return `Match ${shown.match}: ${ranks.join(", ")}`;
  }

  /**
   * Returns the pairing's recorded matches, the most typical first.
   * @type {(row: number, column: number) => Shown[]}
   */
  describe(row, column) {
    const { summary, table } = this;
    this.pickers[0].value = String(row);
    this.pickers[1].value = String(column);
    table.querySelectorAll(".picked").forEach((cell) => cell.classList.remove("picked"));
    const text = byId("pairing-text");
    text.replaceChildren(
      make("p", row === column ? "Pick two different bots." : this.sentence(row, column)),
    );
    if (row === column) return [];
    table.rows[row + 1].cells[column + 1].classList.add("picked");

    const examples = summary.solo
      ? [this.bots[row].firstMatch, this.bots[column].firstMatch]
      : [this.results(row, column).match];
    const needed = summary.solo ? 1 : 2;
    const recorded = summary.shown.filter(
      ({ seats }) => seats.filter(({ bot }) => bot === row || bot === column).length >= needed,
    );
    recorded.sort((a, b) => Number(b.match === examples[0]) - Number(a.match === examples[0]));
    const offers = recorded
      .slice(0, 4)
      .map((shown) => button(this.offer(shown, row, column), () => this.player.watch(shown)));
    text.append(make("div.offers", ...offers));
    const stored = examples.filter((match) => match >= 0);
    if (recorded.length === 0 && stored.length > 0) {
      text.append(
        make(
          "p",
          "This report has no recorded match of this pairing. With the run's file, this shows one:",
        ),
        commandBlock(stored.map((match) => viewCommand(summary, match)).join("\n")),
      );
    }
    return recorded;
  }
}
