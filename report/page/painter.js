// Draws a frame's objects from above, as flat triangles. It fills pixels itself, since a canvas
// would leave hairlines between triangles that touch.

const UNIT = 16384; // the length of a normal
const FULL_SCALE = 256;
const LARGEST_SIDE = 1200; // of a square picture; a flatter one may have as many pixels
// A sort key is the layer, then the height, then the triangle's number.
const HEIGHTS = 2 ** 22;
const NUMBERS = 2 ** 21;

/** @param {number} heading */
function turnOf(heading) {
  const angle = (heading * Math.PI) / 128;
  // Rounded, so that a quarter turn is exact.
  return [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(part * UNIT) / UNIT);
}

/** @type {(face: Face, own: number, intensity: number) => number} */
function pixelOf(face, own, intensity) {
  /** @param {number} shift */
  const channel = (shift) => {
    const level = ((face[1] >> shift) & 255) + (((own >> shift) & 255) * face[2]) / 100;
    return (Math.min(255, level) * intensity) / 255;
  };
  return (255 << 24) | (channel(0) << 16) | (channel(8) << 8) | channel(16);
}

class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Face[][]} shapes
   */
  constructor(canvas, shapes) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.shapes = shapes;
    this.image = new ImageData(1, 1);
    this.pixels = new Uint32Array(1);
  }

  /** @type {(stage: Row, camera: Row, objects: Row[]) => void} */
  draw(stage, camera, objects) {
    this.resize(camera[3] / camera[2]);
    this.canvas.style.background = cssColour(stage[3]);
    this.pixels.fill(0);
    const { keys, corners, colours } = this.project(stage, camera, objects);
    for (const key of Float64Array.from(keys).sort()) {
      const number = key % NUMBERS;
      this.fillTriangle(corners, 6 * number, colours[number]);
    }
    this.context.putImageData(this.image, 0, 0);
  }

  /** @param {number} aspect */
  resize(aspect) {
    // Twice the size on the page, so that shrinking smooths the edges.
    const longer = Math.max(
      640,
      Math.min(2 * this.canvas.clientWidth, LARGEST_SIDE / Math.sqrt(Math.min(1, aspect))),
    );
    const width = Math.ceil(longer / Math.max(1, aspect));
    const height = Math.ceil(width * aspect);
    if (width === this.image.width && height === this.image.height) return;
    Object.assign(this.canvas, { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  /** @type {(stage: Row, camera: Row, objects: Row[]) => Record<string, number[]>} */
  project(stage, [targetX, targetY, cameraWidth, , cameraHeading], objects) {
    const [ambient, lightX, lightY, lightZ] = stage.slice(4);
    const { width, height } = this.image;
    const zoom = width / cameraWidth;
    const [viewCos, viewSin] = turnOf(-cameraHeading).map((part) => part * zoom);
    const keys = [];
    const corners = [];
    const colours = [];
    for (const [x, y, heading, shape, colour, layer, z, scaleX, scaleY, scaleZ] of objects) {
      const [cos, sin] = turnOf(heading);
      for (const face of this.shapes[shape]) {
        const normalX = face[4] * cos - face[5] * sin;
        const normalY = face[4] * sin + face[5] * cos;
        const facing = (normalX * lightX + normalY * lightY + face[6] * lightZ) / UNIT / UNIT;
        const intensity = face[3] ? 255 : ambient + (255 - ambient) * Math.max(0, facing);
        let raised = 3 * z;
        for (let at = 7; at < face.length; at += 3) {
          const across = (face[at] * scaleX) / FULL_SCALE;
          const along = (face[at + 1] * scaleY) / FULL_SCALE;
          const right = x - targetX + across * cos - along * sin;
          const down = y - targetY + across * sin + along * cos;
          corners.push(width / 2 + right * viewCos - down * viewSin);
          corners.push(height / 2 + right * viewSin + down * viewCos);
          raised += (face[at + 2] * scaleZ) / FULL_SCALE;
        }
        keys.push(
          ((layer + face[0] + 0.5) * HEIGHTS + Math.round(16 * raised)) * NUMBERS + keys.length,
        );
        colours.push(pixelOf(face, colour, intensity));
      }
    }
    return { keys, corners, colours };
  }

  /**
   * Fills the pixels whose centres lie inside, so that neighbours neither overlap nor leave a gap.
   * @type {(corners: number[], first: number, colour: number) => void}
   */
  fillTriangle(corners, first, colour) {
    const { width, height } = this.image;
    let [top, middle, bottom] = [first, first + 2, first + 4];
    if (corners[middle + 1] < corners[top + 1]) [top, middle] = [middle, top];
    if (corners[bottom + 1] < corners[middle + 1]) [middle, bottom] = [bottom, middle];
    if (corners[middle + 1] < corners[top + 1]) [top, middle] = [middle, top];
    /** @type {(from: number, to: number, y: number) => number} */
    const column = (from, to, y) => {
      const slope = (corners[to] - corners[from]) / (corners[to + 1] - corners[from + 1]);
      const x = corners[from] + (y - corners[from + 1]) * slope;
      return Math.max(0, Math.min(width, Math.ceil(x - 0.5)));
    };
    const end = Math.min(height, Math.ceil(corners[bottom + 1] - 0.5));
    for (let row = Math.max(0, Math.ceil(corners[top + 1] - 0.5)); row < end; ++row) {
      const y = row + 0.5;
      const long = column(top, bottom, y);
      const short = y < corners[middle + 1] ? column(top, middle, y) : column(middle, bottom, y);
      const start = row * width;
      this.pixels.fill(colour, start + Math.min(long, short), start + Math.max(long, short));
    }
  }
}
