import { byId, counted, element, formatNumber, onKeys, onZoomKeys, pageData, selectById } from "./dom.js";
import { Player, picturesReady } from "./player.js";
import { Plot } from "./plot.js";

/** @typedef {{url: string | null, width: number, height: number}} Picture */
/** @typedef {"pixels" | "max_error" | "psnr"} Measure */
/** @typedef {Record<Measure, number | null> & {file: string, status: string, expected: Picture, actual: Picture, heat_map: string | null}} Frame */
/** @typedef {[name: string, url: string | null]} Layer */

/** @type {{expected: string, actual: string, reasons: string[], frames: Frame[]}} */
const report = pageData();
const { frames } = report;
const differing = frames.flatMap((frame, index) => (frame.status === "same" ? [] : [index]));
const stage = byId("stage");
const zoom = selectById("zoom");
const wipe = /** @type {HTMLInputElement} */ (byId("wipe"));
const viewButtons = [...byId("views").querySelectorAll("button")];
let view = "side";

const plot = new Plot(byId("plot"), (index) => player.seek(index));
const player = new Player(byId("player"), {
  count: frames.length,
  seconds: () => 1 / 12,
  label: (index) => `${index + 1} of ${frames.length}`,
  show: showFrame,
});

function showVerdict() {
  const all = counted(frames.length, "frame");
  const verdict = differing.length
    ? `Different: ${formatNumber(differing.length)} of ${all}`
    : `The same: ${all}`;
  Object.assign(byId("verdict"), { textContent: verdict, className: differing.length ? "bad" : "good" });
  document.title = `${verdict} · sploosh diff`;
  const first = differing.length ? ` · first at ${frames[differing[0]].file}` : "";
  byId("operands").textContent = `Expected ${report.expected} · actual ${report.actual}${first}`;
  for (const reason of report.reasons) byId("reasons").append(element("li", {}, reason));
}

function plotErrors() {
  const measure = /** @type {Measure} */ (selectById("measure").value);
  const points = frames.flatMap((frame, id) => {
    const value = frame[measure];
    if (frame.status === "same" && value === null && measure === "psnr") return [];
    const color = frame.status === "same" ? "var(--good)" : "var(--bad)";
    const title = `${frame.file}: ${value === null ? frame.status : formatNumber(value)}`;
    return [{ x: id, y: value ?? 0, id, color, title, series: value === null ? undefined : "error" }];
  });
  plot.set(
    points,
    frames.map(({ file }) => file),
  );
}

/** @param {Frame} frame */
function describe({ status, pixels, max_error, psnr, expected, actual }) {
  if (status === "size")
    return `${expected.width}×${expected.height} became ${actual.width}×${actual.height}`;
  if (!pixels) return "";
  return `${counted(pixels, "pixel")} · largest error ${formatNumber(max_error)} · PSNR ${formatNumber(psnr)} dB`;
}

/** @param {Frame} frame @param {string} name */
function absence({ status }, name) {
  if (status === "same") return "This frame matches, so the report holds no copy of it.";
  if (name === "Heat map") return "A heat map needs two pictures of one size.";
  if (status === (name === "Actual" ? "missing" : "extra")) return "There is no such file on this side.";
  return "Only a manifest stands for this side.";
}

/** The panes of the current view, each a stack of layers. @param {Frame} frame @returns {Layer[][]} */
function panesOf({ expected, actual, heat_map }) {
  /** @type {Layer[]} */
  const pair = [
    ["Expected", expected.url],
    ["Actual", actual.url],
  ];
  if (view === "heat") return [[["Heat map", heat_map]]];
  return view !== "side" && expected.url && actual.url ? [pair] : pair.map((layer) => [layer]);
}

/** @param {Frame} frame @param {Layer[]} layers */
function makePane(frame, layers) {
  const pictures = layers.flatMap(([alt, src]) =>
    src ? [element("div", { className: "layer checkered" }, element("img", { src, alt }))] : [],
  );
  const content = pictures.length
    ? element("div", { className: "layers", onpointerdown: dragWipe, onpointermove: dragWipe }, ...pictures)
    : element("p", { className: "note" }, absence(frame, layers[0][0]));
  const caption = element("figcaption", {}, ...layers.map(([name]) => element("span", {}, name)));
  return element(
    "figure",
    {},
    caption,
    element("div", { className: "window", onscroll: scrollTogether }, content),
  );
}

/** @param {PointerEvent} event */
function dragWipe(event) {
  if (view !== "wipe" || !event.buttons) return;
  const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  wipe.valueAsNumber = (100 * (event.x - box.x)) / box.width;
  moveWipe();
}

function moveWipe() {
  stage.style.setProperty("--wipe", `${wipe.value}%`);
}

/** @param {Event} event */
function scrollTogether(event) {
  const { scrollLeft, scrollTop } = /** @type {Element} */ (event.target);
  for (const pane of stage.querySelectorAll(".window")) pane.scrollTo(scrollLeft, scrollTop);
}

/** One scale for every picture, and a whole one when enlarging, so that pixel art stays even. */
function scalePictures() {
  const images = [...stage.querySelectorAll("img")];
  const width = Math.max(1, ...images.map((image) => image.naturalWidth));
  const height = Math.max(1, ...images.map((image) => image.naturalHeight));
  const fit = Math.min((stage.children[0].clientWidth - 1) / width, (0.71 * innerHeight) / height);
  const scale = Number(zoom.value) || (fit > 1 ? Math.floor(fit) : fit);
  stage.classList.toggle("enlarged", scale > 1);
  for (const image of images) image.style.width = `${image.naturalWidth * scale}px`;
  for (const layers of stage.querySelectorAll(".layers")) {
    layers.setAttribute("style", `width: ${width * scale}px; height: ${height * scale}px`);
  }
}

/** Where the middle of the window is, as shares of the picture. */
function focusOfStage() {
  const pane = stage.querySelector(".layers")?.parentElement;
  if (!pane) return [0.5, 0.5];
  return [
    (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth,
    (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight,
  ];
}

/** @param {number} index */
async function showFrame(index) {
  const frame = frames[index];
  const turn = player.turn;
  const stacks = panesOf(frame);
  const panes = stacks.map((layers) => makePane(frame, layers));
  await picturesReady(panes.flatMap((pane) => [...pane.querySelectorAll("img")]));
  if (turn !== player.turn) return;

  byId("file").textContent = frame.file;
  byId("figures").textContent = describe(frame);
  Object.assign(byId("status"), {
    textContent: frame.status,
    className: `badge ${frame.status === "same" ? "good" : "bad"}`,
  });
  plot.mark(index);
  const [across, down] = focusOfStage();
  stage.dataset.view = stacks.length > 1 ? "side" : view;
  wipe.hidden = stage.dataset.view !== "wipe";
  stage.replaceChildren(...panes);
  scalePictures();
  for (const pane of stage.querySelectorAll(".window")) {
    pane.scrollTo(
      across * pane.scrollWidth - pane.clientWidth / 2,
      down * pane.scrollHeight - pane.clientHeight / 2,
    );
  }
}

function refresh() {
  for (const button of viewButtons) button.ariaPressed = `${button.value === view}`;
  player.show(player.index);
}

viewButtons.forEach((button, index) => {
  button.onclick = () => {
    view = button.value;
    refresh();
  };
  onKeys({ [index + 1]: () => button.click() });
});
onKeys({
  n: () => player.seek(differing.find((index) => index > player.index) ?? player.index),
  p: () => player.seek(differing.findLast((index) => index < player.index) ?? player.index),
});
onZoomKeys(zoom, refresh);
zoom.onchange = window.onresize = refresh;
wipe.oninput = moveWipe;
selectById("measure").onchange = plotErrors;

showVerdict();
plotErrors();
player.index = differing[0] ?? 0;
refresh();
