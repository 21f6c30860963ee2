// What part of the world the map shows, and where a point of it falls on the screen.

/** @import { Box } from "./protocol.js" */

/** The smallest span, as a share of the coordinates, that doubles still divide into pixels. */
const FINEST = 1e-10;

export class Camera {
  /**
   * @param {Box} box It is widened to the screen's shape if both axes have one scale.
   * @param {{ width: number, height: number, up: boolean, oneScale: boolean }} screen
   */
  constructor([x0, y0, x1, y1], { width, height, up, oneScale }) {
    this.width = width;
    this.height = height;
    this.centreX = (x0 + x1) / 2;
    this.centreY = (y0 + y1) / 2;
    const perX = Math.max(x1 - x0, Math.abs(this.centreX) * FINEST, FINEST) / width;
    const perY = Math.max(y1 - y0, Math.abs(this.centreY) * FINEST, FINEST) / height;
    /** World units for each pixel. That of y is negative if y points up. */
    this.perX = oneScale ? Math.max(perX, perY) : perX;
    this.perY = (oneScale ? this.perX : perY) * (up ? -1 : 1);
  }

  /** @param {number} x */
  left(x) {
    return this.width / 2 + (x - this.centreX) / this.perX;
  }

  /** @param {number} y */
  top(y) {
    return this.height / 2 + (y - this.centreY) / this.perY;
  }

  /**
   * The box on the screen after a zoom by `factor` about a pixel, and then a drag by some pixels.
   * @returns {Box}
   */
  box({ factor = 1, left = this.width / 2, top = this.height / 2, dx = 0, dy = 0 } = {}) {
    const x = this.centreX + ((left - this.width / 2) * (1 - 1 / factor) - dx) * this.perX;
    const y = this.centreY + ((top - this.height / 2) * (1 - 1 / factor) - dy) * this.perY;
    const halfWidth = (this.width * this.perX) / factor / 2;
    const halfHeight = Math.abs(this.height * this.perY) / factor / 2;
    return [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
  }
}

/**
 * A box around `bounds` with a margin. It is `before` while that still suits, so that the map does not tremble.
 * @param {Box} bounds @param {Box | undefined} before @returns {Box}
 */
export function framing([x0, y0, x1, y1], before) {
  const dx = (x1 - x0) * 0.06 || 1;
  const dy = (y1 - y0) * 0.06 || 1;
  /** @type {Box} */
  const box = [x0 - dx, y0 - dy, x1 + dx, y1 + dy];
  const holds = before && before[0] <= x0 && before[1] <= y0 && before[2] >= x1 && before[3] >= y1;
  const isLoose = (/** @type {number} */ axis) =>
    before && before[axis + 2] - before[axis] > 2 * (box[axis + 2] - box[axis]);
  return holds && !isLoose(0) && !isLoose(1) ? before : box;
}
