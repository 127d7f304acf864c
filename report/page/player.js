// Plays recorded matches. It knows scenes and scores, and nothing of any game's rules.

const REASONS = {
  chosen: "Chosen",
  pairing: "Typical",
  upset: "Upset",
  fault: "Fault",
  first: "First",
  best: "Best",
  loss: "Loss",
};
const FAULT_VERBS = {
  timeout: "runs out of time",
  crash: "crashes",
  "bad-reply": "sends a bad reply",
  memory: "runs out of memory",
};
// A clip that skips ticks runs fast rather than jerk along.
const LONGEST_FRAME_MS = 100;

/** @type {(summary: Summary, shown: Shown) => string} */
function matchLabel({ bots }, { match, reason, seats, loser }) {
  const failures = seats.flatMap(({ bot, fault }) =>
    fault ? [`${shortName(bots[bot])} ${FAULT_VERBS[fault]}`] : [],
  );
  const spared = seats.filter(({ fault }) => !fault);
  if (seats.length === 2 && spared.length === 1)
    return `${REASONS[reason]}: ${failures[0]} against ${shortName(bots[spared[0].bot])}`;
  if (reason === "fault" || spared.length === 0)
    return `${REASONS[reason]}: ${failures.join(", ")}`;
  if (reason === "loss") {
    const lost = bots[loser].causes.find((each) => each.match === match);
    return `Loss: ${shortName(bots[loser])} (${lost?.cause})`;
  }
  const ranked = [...seats].sort((a, b) => a.rank - b.rank);
  const winners = ranked.filter(({ team, rank }) => team === ranked[0].team && rank === 1);
  const rival = ranked.find(({ team }) => team !== ranked[0].team) || ranked[0];
  const [first, second] = [ranked[0], rival].map(({ bot }) => shortName(bots[bot]));
  if (seats.length === 1) return `${REASONS[reason]}: ${first} scores ${figure(seats[0].score)}`;
  if (rival.rank === 1) return `${REASONS[reason]}: ${first} draws with ${second}`;
  if (seats.length === 2) return `${REASONS[reason]}: ${first} beats ${second}`;
  const title = reason === "pairing" ? `Match ${match}` : REASONS[reason];
  return `${title}: ${first}${winners.length > 1 ? "'s team" : ""} wins`;
}

class Player {
  /**
   * @param {Summary} summary
   * @param {string[]} packedClips
   */
  constructor(summary, packedClips) {
    this.summary = summary;
    this.packedClips = packedClips;
    this.painter = new Painter(/** @type {HTMLCanvasElement} */ (byId("canvas")), summary.shapes);
    this.shown = summary.shown[0];
    /** @type {Clip} */
    this.clip = { every: 1, captions: [], seats: [], marks: [], frames: [] };
    this.notes = new Notes([], this.clip, 0, () => {});
    this.position = 0; // in frames, with a fraction while playing
    this.request = 0; // for the next animation frame, while playing
    this.isPoster = false;
    /** @type {number[]} */
    this.frameTicks = [];
    this.wire();
  }

  wire() {
    const { summary } = this;
    const list = inputById("shown");
    list.append(
      ...summary.shown.map((shown, index) => new Option(matchLabel(summary, shown), `${index}`)),
    );
    list.onchange = () => this.watch(summary.shown[Number(list.value)]);
    byId("screen").hidden = !summary.hasScene;
    byId("play").onclick = byId("canvas").onclick = () => this.toggle();
    byId("enlarge").hidden = !document.fullscreenEnabled;
    byId("enlarge").onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : byId("player").requestFullscreen();
    byId("back").onclick = () => this.step(-1);
    byId("forward").onclick = () => this.step(1);
    byId("seek").oninput = () => this.stopAt(Number(inputById("seek").value));
    byId("next-mark").onclick = () => this.notes.jump(1);
    // A menu that kept the focus would take the keys for itself.
    byId("player").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement) byId("player").focus({ preventScroll: true });
    });
    byId("player").onkeydown = (event) => this.press(event);
    // Some browsers click a button when Space comes up, whatever became of its going down.
    byId("screen").onkeyup = (event) => event.key === " " && event.preventDefault();
    addEventListener("resize", () => this.draw());
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    const needsSpace = target.matches("select, summary, #match-text button");
    if (key === "ArrowLeft") this.step(-1);
    else if (key === "ArrowRight") this.step(1);
    else if (key === " " && !needsSpace) this.toggle();
    else if (key === "n" || key === "N") this.notes.jump(key === "n" ? 1 : -1);
    else return;
    event.preventDefault();
  }

  /**
   * @param {Shown} shown
   * @param {number} bot whose notes come first, or -1
   */
  async load(shown, bot) {
    const index = this.summary.shown.indexOf(shown);
    const list = inputById("shown");
    list.value = String(index);
    const clip = await readClip(this.packedClips[index]);
    if (list.value !== String(index)) return; // another was picked meanwhile
    this.shown = shown;
    this.clip = clip;
    this.frameTicks = clip.frames.map(([[tick]]) => tick);
    inputById("seek").max = String(clip.frames.length - 1);
    const names = shown.seats.map((seat) => this.summary.bots[seat.bot].name);
    this.notes = new Notes(names, clip, shown.ticks, (tick) => this.goTo(tick));
    this.notes.show(
      shown.seats.findIndex((seat) => seat.bot === bot),
      (tick) => lastUpTo(this.frameTicks, tick) / (clip.frames.length - 1),
    );
    this.listSeats();
    this.describe();
    this.goTo(this.summary.hasScene ? 0 : shown.ticks);
  }

  // Until it is played, the page shows a moment late in its first match.
  async showPoster() {
    await this.load(this.summary.shown[0], -1);
    if (!this.summary.hasScene) return;
    const [, [, , width, height]] = this.clip.frames[0];
    document.body.classList.toggle("wide-board", width > 2 * height);
    this.stopAt(Math.floor(this.clip.frames.length * 0.8));
    this.isPoster = true;
  }

  /** @param {Shown} shown */
  async watch(shown, bot = shown.loser) {
    await this.load(shown, bot);
    const player = byId("player");
    player.scrollTop = 0;
    // The board is at its top, and the rest may be taller than the screen.
    const { top, bottom } = player.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) player.scrollIntoView({ block: "start" });
    player.focus({ preventScroll: true });
    if (!matchMedia("(prefers-reduced-motion)").matches) this.play();
  }

  listSeats() {
    const rows = this.shown.seats.map(({ bot, score }, seat) =>
      make(
        "div.seat",
        make("span.chip", String(seat)),
        make("span.name", fittedName(this.summary.bots[bot].name)),
        make("span.note.faint"),
        make("span.score", figure(score)),
      ),
    );
    byId("seats").replaceChildren(...rows);
    byId("seats").classList.toggle("many", rows.length > 8);
  }

  describe() {
    const { summary, shown, clip } = this;
    const text = byId("match-text");
    text.replaceChildren();
    // A fault matters more than any chart.
    byId("notes")[clip.seats.some(({ fault }) => fault) ? "before" : "after"](text);
    clip.seats.forEach(({ log, fault, missedMoves }, seat) => {
      const name = nameInText(summary.bots[shown.seats[seat].bot]);
      if (fault) {
        const detail = fault.detail && `: ${fault.detail}`;
        text.append(
          make(
            "p.caution",
            `${name} forfeited at tick ${figure(fault.tick)} (${fault.kind})${detail}`,
          ),
        );
      }
      if (missedMoves > 0) {
        text.append(make("p.caution", `${name} had ${counted(missedMoves, "late or bad move")}.`));
      }
      if (log.length > 0) {
        const whole = make("pre", log.map(([, part]) => part).join(""));
        const details = make("details", make("summary", `Log of ${name}`), whole);
        text.append(Object.assign(details, { open: fault !== null }));
        // What went wrong comes last.
        details.ontoggle = () => scrollToEnd(whole);
        scrollToEnd(whole);
      }
    });
    const remarks = [`Match ${shown.match}, ${counted(shown.ticks, "tick")}.`];
    if (!summary.hasScene) remarks.push("This game has no scene, so it cannot be drawn.");
    if (clip.every > 1) remarks.push(`Until near its end, one tick in ${clip.every} is recorded.`);
    if (!summary.hasLogs) remarks.push("Logs were left out.");
    text.append(make("p.faint", remarks.join(" ")));
    if (!summary.hasScene || clip.every > 1)
      text.append(commandBlock(viewCommand(summary, shown.match)));
  }

  toggle() {
    if (this.request) this.stopAt(Math.floor(this.position));
    else this.play();
  }

  /** @param {number} frames */
  step(frames) {
    this.stopAt(Math.floor(this.position) + frames);
  }

  /**
   * Where the clip skips this tick, the board is of the last one before it.
   * @param {number} tick
   */
  goTo(tick) {
    this.stopAt(lastUpTo(this.frameTicks, tick));
    this.notes.follow(tick);
  }

  /** @param {number} frame */
  stopAt(frame) {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.isPoster = false;
    byId("play").textContent = "Play";
    this.position = Math.max(0, Math.min(frame, this.clip.frames.length - 1));
    this.draw();
  }

  play() {
    const last = this.clip.frames.length - 1;
    if (last < 1) return;
    this.stopAt(this.isPoster || this.position >= last ? 0 : this.position);
    byId("play").textContent = "Pause";
    const { tickMs } = this.summary;
    let before = performance.now();
    const advance = () => {
      const frame = Math.floor(this.position);
      const ticks = this.clip.frames[frame + 1][0][0] - this.clip.frames[frame][0][0];
      const frameMs = Math.max(tickMs, Math.min(ticks * tickMs, LONGEST_FRAME_MS));
      // A hidden tab gets no animation frames, and should not race ahead when it is shown again.
      const elapsedMs = Math.min(performance.now() - before, 250);
      before = performance.now();
      this.position += (elapsedMs * Number(inputById("speed").value)) / frameMs;
      if (this.position >= last) return this.stopAt(last);
      if (Math.floor(this.position) !== frame) this.draw();
      this.request = requestAnimationFrame(advance);
    };
    this.request = requestAnimationFrame(advance);
  }

  draw() {
    const { frames, captions, seats } = this.clip;
    const rows = frames[Math.floor(this.position)];
    if (!rows) return;
    const [stage, camera] = rows;
    this.painter.draw(stage, camera, rows.slice(FIRST_SEAT_ROW + seats.length));
    inputById("seek").value = String(Math.floor(this.position));
    this.notes.follow(stage[0]);
    byId("status").textContent = captions[stage[2]];
    byId("clock").textContent = `tick ${figure(stage[0])} of ${figure(this.shown.ticks)}`;
    [...byId("seats").children].forEach((row, seat) => {
      const [, , caption, points, out, colour] = rows[FIRST_SEAT_ROW + seat];
      const [chip, , note, score] = /** @type {HTMLElement[]} */ ([...row.children]);
      row.classList.toggle("out", out === 1);
      chip.style.background = cssColour(colour);
      note.textContent = captions[caption];
      score.textContent = figure(points);
    });
  }
}
