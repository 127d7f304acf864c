// Unpacks the page's data. A frame is a list of rows:
//   the stage   tick, 0, caption, background, ambient light, and x, y, z towards the light
//   the camera  x, y, width, height, heading
//   each seat   0, 0, caption, score, whether it is out, colour
//   each object x, y, heading, shape, colour, layer, z, and its scale along x, y, z
"use strict";

const FIRST_SEAT_ROW = 2;
const ROW_LENGTH = 10;

/** @param {string} base64 */
async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Uint8Array} bytes */
const parseJson = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * The reverse of RowWriter in row_writer.h. Frames share the rows that do not change.
 * @param {Uint8Array} bytes
 */
function readFrames(bytes) {
  let at = 0;
  const number = () => {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = bytes[at++];
      value += (byte & 127) * weight;
      if (!(byte & 128)) return value;
    }
  };
  const signed = () => {
    const value = number();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  };

  /** @type {Row[][]} */
  const frames = [];
  const blank = new Array(ROW_LENGTH).fill(0);
  const still = [0, 0];
  /** @type {{rows: Row[], steps: number[][]}} */
  let old = { rows: [], steps: [] };
  while (at < bytes.length) {
    const rows = [];
    const steps = [];
    for (let cursor = 0, code = number(); code !== 0; code = number()) {
      if (code % 2 === 0) {
        for (const end = cursor + code / 2; cursor < end; ++cursor) {
          rows.push(old.rows[cursor]);
          steps.push(still);
        }
        continue;
      }
      if (code & 2) cursor += signed();
      const base = old.rows[cursor] || blank;
      const step = old.steps[cursor++] || still;
      const row = base.map(
        (value, field) =>
          value + (field < 2 ? step[field] : 0) + (code & (4 << field) ? signed() : 0),
      );
      rows.push(row);
      steps.push([row[0] - base[0], row[1] - base[1]]);
    }
    frames.push(rows);
    old = { rows, steps };
  }
  return frames;
}

/**
 * @param {string} base64
 * @returns {Promise<Clip>}
 */
async function readClip(base64) {
  const bytes = await unpack(base64);
  const end = bytes.indexOf("\n".charCodeAt(0));
  return { ...parseJson(bytes.subarray(0, end)), frames: readFrames(bytes.subarray(end + 1)) };
}
