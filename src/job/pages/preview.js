import {
  byId,
  counted,
  element,
  formatNumber,
  frameFileName,
  onZoomKeys,
  pageData,
  selectById,
} from "./dom.js";
import { Player, picturesReady } from "./player.js";

/**
 * @type {{folder: string, fps: number, job: string, live: boolean, size: number[], copies: number[],
 *   digits: number, passes: {name: string, prefix: string}[], frames: number[]}}
 */
const render = pageData();
const POLL_MILLISECONDS = 500;
const LARGEST_CANVAS_SIDE = 8192;
const CHOICES = ["pass", "tiling", "backdrop", "zoom"];
const canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
const [width, height] = render.size;
let wanted = new Image();

const copiesShown = () => (selectById("tiling").value === "tiled" ? render.copies : [1, 1]);

/** Copies share one canvas, since separate pictures would show hairlines between them. @param {HTMLImageElement} image */
function paint(image) {
  const [across, down] = copiesShown();
  const shrink = Math.min(1, LARGEST_CANVAS_SIDE / Math.max(across * width, down * height));
  const [cellWidth, cellHeight] = render.size.map((side) => Math.ceil(side * shrink));
  canvas.width = across * cellWidth;
  canvas.height = down * cellHeight;
  const context = canvas.getContext("2d");
  for (let row = 0; row < down; row++)
    for (let column = 0; column < across; column++)
      context?.drawImage(image, column * cellWidth, row * cellHeight, cellWidth, cellHeight);
}

function layOut() {
  const [across, down] = copiesShown();
  const room = byId("window");
  const tallest = Math.floor(parseFloat(getComputedStyle(room).maxHeight));
  const fit = Math.min(room.offsetWidth / (across * width), tallest / (down * height));
  const zoom = Number(selectById("zoom").value) || (fit > 1 ? Math.floor(fit) : fit);
  canvas.style.width = `${across * width * zoom}px`;
  canvas.style.imageRendering = zoom > 1 ? "pixelated" : "auto";
  canvas.className = selectById("backdrop").value;
}

/** @param {number} index */
async function showFrame(index) {
  const name = frameFileName(selectById("pass").value, render.frames[index], render.digits);
  const image = element("img", { src: `${name}?${render.job}` }); // an earlier render's may be cached
  wanted = image;
  await picturesReady([image]);
  if (image !== wanted) return;
  byId("missing").hidden = image.naturalWidth > 0;
  byId("missing").textContent = `${name} is not beside this page.`;
  if (!image.naturalWidth) return;
  paint(image);
  canvas.ariaLabel = name;
}

const player = new Player(byId("player"), {
  count: render.frames.length,
  seconds: (index) =>
    ((render.frames[index + 1] ?? render.frames[index] + 1) - render.frames[index]) / render.fps,
  label: (index) => `frame ${render.frames[index]}`,
  show: showFrame,
});

function refresh() {
  layOut();
  player.show(player.index);
}

/** The address carries the viewer's place across the reload. */
function reloadInPlace() {
  const place = new URLSearchParams(CHOICES.map((id) => [id, selectById(id).value]));
  place.set("index", `${player.index}`);
  place.set("playing", `${player.playing}`);
  location.replace(`#${place}`);
  location.reload();
}

function restorePlace() {
  const place = new URLSearchParams(location.hash.slice(1));
  for (const id of CHOICES)
    for (const option of selectById(id).options) if (option.value === place.get(id)) option.selected = true;
  layOut();
  player.seek(Math.floor(Number(place.get("index"))) || 0);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (render.frames.length > 1) player.play(place.has("playing") ? place.get("playing") === "true" : !still);
}

/** preview.js marks its own element with the latest finished job. */
function followSaves() {
  const script = element("script", { src: `preview.js?${Date.now()}` });
  script.onload = script.onerror = () => {
    script.remove();
    if (script.dataset.job && script.dataset.job !== render.job) reloadInPlace();
    else setTimeout(followSaves, POLL_MILLISECONDS);
  };
  document.head.append(script);
}

document.title = byId("folder").textContent = render.folder;
byId("facts").textContent =
  `${counted(render.frames.length, "frame")} of ${width}×${height} at ${formatNumber(render.fps)} fps`;
byId("live").hidden = !render.live;
byId("pass").append(...render.passes.map(({ name, prefix }) => new Option(name, prefix)));
if (render.copies.some((count) => count > 1))
  byId("tiling").append(
    new Option(`Tiled ${render.copies.join("×")}`, "tiled"),
    new Option("One tile", "one"),
  );
else byId("tiling").hidden = true;
for (const id of CHOICES) byId(id).onchange = refresh;
addEventListener("resize", layOut);
onZoomKeys(selectById("zoom"), layOut);
restorePlace();
if (render.live) setTimeout(followSaves, POLL_MILLISECONDS);
