// Fills in the page.

/** @param {Summary} summary */
function showHeader({ game, bots, seats, matches, scheduled, ticks, verdict, cautions }) {
  document.title = `${game} ${verdict ? "test" : "tournament"}`;
  byId("title").append(document.title);
  const played = counted(matches, "match", "matches");
  const facts = [
    counted(bots.length, "bot"),
    counted(seats, "seat"),
    matches < scheduled && !verdict ? `${played} so far` : played,
    counted(ticks, "tick"),
  ];
  byId("facts").append(facts.join(" · "));
  byId("cautions").append(matches === 0 ? "No match has been played yet. " : "", cautions);
}

/**
 * Those of one bot, which go without its name, or else those of all.
 * @type {(summary: Summary, player: Player, only: number | null) => HTMLElement[]}
 */
function faultRows(summary, player, only) {
  /** @type {(place: number, text: string) => HTMLElement} */
  const heading = (place, text) => {
    const { name } = summary.bots[place];
    if (only === place) return make("p", text);
    return make("p", make("b", botLink(name, name)), `: ${text}`);
  };
  const wanted = (/** @type {number} */ place) => only === null || only === place;
  const tallies = summary.faults.filter(({ bot }) => wanted(bot));
  const rows = tallies.map(({ bot, kind, count, match, detail }) => {
    const shown = summary.shown.find((each) => each.match === match);
    const text = make(
      "div",
      heading(bot, `${figure(count)} × ${kind}`),
      make("p.faint", `First in match ${match}${detail ? `: ${detail}` : "."}`),
    );
    if (!shown) text.append(commandBlock(viewCommand(summary, match)));
    return make("div.fault", text, shown ? button("Watch", () => player.watch(shown, bot)) : "");
  });
  summary.bots.forEach(({ missedMoves }, place) => {
    if (missedMoves === 0 || !wanted(place)) return;
    const moves = `${counted(missedMoves, "late or bad move")}, replaced by the default move`;
    rows.push(make("div.fault", heading(place, moves)));
  });
  return rows;
}

/** @type {(summary: Summary, player: Player) => void} */
function showFaults(summary, player) {
  const rows = faultRows(summary, player, null);
  for (const { name, reason } of summary.leftOut) {
    const text = make("div", make("p", make("b", botLink(name, name)), ": left out of the run"));
    if (reason) text.append(make("pre", reason));
    rows.push(make("div.fault", text));
  }
  if (rows.length === 0)
    rows.push(make("p.faint", "No bot crashed, ran out of time or memory, or sent a bad reply."));
  byId("fault-list").append(...rows);
}

/** @param {Summary} summary */
function showRecipe({ recipe: { command, files, seedWithheld }, digest, matches }) {
  const remarks = [];
  if (seedWithheld) remarks.push("The seed is withheld, as more matches may be played.");
  if (command.includes("HIDDEN")) remarks.push("HIDDEN stands for arguments, a login or a query.");
  remarks.push(
    "Bots that play the same moves again give the same results.",
    `The digest of these ${counted(matches, "match", "matches")} is ${digest}.`,
  );
  byId("recipe-text").append(
    commandBlock(command),
    make("p.faint", remarks.join(" ")),
    ...files.map(({ name, text }) => make("details", make("summary", name), commandBlock(text))),
  );
}

async function main() {
  /** @type {Summary} */
  const summary = parseJson(await unpack(byId("summary").textContent || ""));
  const player = new Player(summary, (byId("clips").textContent || "").split("\n"));
  showHeader(summary);
  if (summary.verdict) showVerdict(summary.verdict);
  showRatings(summary);
  const paired = summary.bots.length > 1 && summary.matches > 0;
  if (paired) new HeatMap(summary, player);
  showFaults(summary, player);
  showRecipe(summary);
  byId("head-to-head").hidden = !paired;
  byId("player").hidden = summary.shown.length === 0;
  document.body.classList.toggle("crowd", summary.bots.length > NUMBERED_CELLS);
  byId("report").hidden = false;
  if (summary.shown.length > 0) await player.showPoster();
  fitRatings();
  addEventListener("resize", fitRatings);
  byId("waiting").remove();
  new Lookup(summary, player).open();
}

main();
