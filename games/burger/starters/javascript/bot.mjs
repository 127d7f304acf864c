// A chef who walks over the slices and peppers enemies that come close.
//
// `agon rules burger` describes the view and the actions. Standard error is the bot's log.

// @IMPORTS@

const TILE_PX = 32;
const STEPS = { left: [-1, 0], up: [0, -1], right: [1, 0], down: [0, 1] };

/** @type {(at: number[]) => number[]} */
const tileOf = (at) => at.map((px) => Math.floor(px / TILE_PX));

/**
 * The first move of the shortest walk to any goal.
 * @param {{at: number[], facing: string}} walker
 * @param {number[][]} goals
 * @param {string[]} grid
 */
function walk({ at, facing }, goals, grid) {
  if (at.some((px) => px % TILE_PX !== 0)) return facing; // between two tiles
  const wanted = new Set(goals.map(String));
  const seen = new Set([String(tileOf(at))]);
  const queue = [{ tile: tileOf(at), way: "" }];
  for (const { tile, way } of queue) {
    const [x, y] = tile;
    for (const [move, [dx, dy]] of Object.entries(STEPS)) {
      const next = [x + dx, y + dy];
      const joins = dx ? ["=", "+"] : ["H", "+"]; // floors join sideways, ladders up and down
      const joined = joins.includes(grid[y][x]) && joins.includes(grid[y + dy]?.[x + dx]);
      if (!joined || seen.has(String(next))) continue;
      if (wanted.has(String(next))) return way || move;
      seen.add(String(next));
      queue.push({ tile: next, way: way || move });
    }
  }
  return "none";
}

/**
 * @param {any} start
 * @param {any} turn
 */
export function choose(start, { view }) {
  const { chef, enemies, level } = view;
  if (view.chef_seat !== start.seat) {
    return { move: walk(enemies[0], [tileOf(chef.at)], level.grid) }; // this seat steers the egg
  }

  for (const enemy of enemies) {
    const [dx, dy] = [enemy.at[0] - chef.at[0], enemy.at[1] - chef.at[1]];
    const close = enemy.state === "active" && Math.abs(dx) + Math.abs(dy) < 40;
    if (close && view.peppers > 0 && !view.cloud) {
      const [across, upright] = [dx > 0 ? "right" : "left", dy > 0 ? "down" : "up"];
      return { move: Math.abs(dx) > Math.abs(dy) ? across : upright, pepper: true };
    }
  }

  // A top slice knocks down those below it, so only the tops need walking over.
  const goals = [];
  for (const slice of view.slices) {
    if (slice.kind !== "top" || slice.state !== "resting") continue;
    const [x, y] = tileOf(slice.at);
    for (const segment of [0, 1, 2, 3]) if (!slice.pressed[segment]) goals.push([x + segment, y]);
  }
  return { move: walk(chef, goals, level.grid) };
}

// @MAIN@
