/** A whole work at a glance, for the gallery, a preview or the printer. */

import type { Result } from "../solve/result.ts";
import { blankCanvas } from "../ui/dom.ts";
import type { Work } from "../work/work.ts";
import { Camera } from "./camera.ts";
import type { Palette } from "./palette.ts";
import { drawScene, geometryOfWork } from "./scene.ts";
import { Terrain } from "./terrain.ts";

const THUMBNAIL = { width: 200, height: 124 };

interface Look {
  result?: Result | null;
  size?: typeof THUMBNAIL;
  colours?: Palette;
}

export function drawWhole(canvas: HTMLCanvasElement, work: Work, look: Look = {}): void {
  const { result = null, size = THUMBNAIL, colours } = look;
  const camera = Object.assign(new Camera(), size);
  camera.fit(geometryOfWork(work), 4);
  const context = blankCanvas(canvas, size.width, size.height);
  drawScene(context, camera, new Terrain(), { work, result, isStale: false, colours });
}
