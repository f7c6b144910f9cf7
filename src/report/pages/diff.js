export {}; // keeps this page's names apart from the other pages' in the type check

/** @typedef {{url: string | null, width: number, height: number}} Picture */
/** @typedef {"pixels" | "max_error" | "psnr"} Measure */
/** @typedef {Record<Measure, number | null> & {file: string, status: string, expected: Picture, actual: Picture, heat_map: string | null, allowed?: number, detail?: string | null, compared?: string | null}} Frame */
/** @typedef {[name: string, url: string | null]} Layer */

/** @type {{expected: string, actual: string, verdict: string, reasons: string[], rules?: string[], frames: Frame[]}} */
const report = pageData();
const { frames } = report;
const differing = frames.flatMap((frame, index) => (frame.status === "same" ? [] : [index]));
const stage = byId("stage");
const zoom = selectById("zoom");
const wipe = /** @type {HTMLInputElement} */ (byId("wipe"));
const viewButtons = [...byId("views").querySelectorAll("button")];
const figures = [...stage.querySelectorAll("figure")];
const panes = new Panes([...stage.querySelectorAll("div")]);
const worst = findWorst();
let view = "side";

const plot = new Plot(byId("plot"), (index) => player.seek(index));
const player = new Player(byId("player"), {
  count: frames.length,
  seconds: () => 1 / 12,
  label: (index) => `${index + 1} of ${frames.length}`,
  show: showFrame,
});

/** The frame with the most differing pixels, among those that fail if any do; -1 if none was measured. */
function findWorst() {
  const candidates = frames.filter(
    ({ status, pixels }) => pixels && (!differing.length || status !== "same"),
  );
  candidates.sort((a, b) => Number(b.pixels) - Number(a.pixels) || Number(b.max_error) - Number(a.max_error));
  return frames.indexOf(candidates[0]);
}

function showWorst() {
  if (worst < 0) return;
  const { file, pixels } = frames[worst];
  const button = byId("worst");
  button.textContent = `Worst frame: ${file}, ${counted(Number(pixels), "pixel")}`;
  button.hidden = false;
  button.onclick = () => player.seek(worst);
  onKeys({ w: () => button.click() });
}

function showVerdict() {
  const { verdict } = report;
  Object.assign(byId("verdict"), { textContent: verdict, className: differing.length ? "bad" : "good" });
  document.title = `${verdict} · sploosh diff`;
  const first = differing.length ? ` · first at ${frames[differing[0]].file}` : "";
  byId("operands").textContent = `Expected ${report.expected} · actual ${report.actual}${first}`;
  if (report.rules?.length) byId("rules").textContent = `Allowed: ${report.rules.join(" · ")}`;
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
  const allowances = frames.flatMap(({ allowed }, x) => (allowed ? [{ x, y: allowed }] : []));
  plot.limit = measure === "pixels" ? { label: "allowed by --max-pixels", points: allowances } : undefined;
  plot.set(
    points,
    frames.map(({ file }) => file),
  );
}

/** @param {Frame} frame */
function describe({ status, pixels, max_error, psnr, expected, actual, allowed }) {
  if (status === "size")
    return `${expected.width}×${expected.height} became ${actual.width}×${actual.height}`;
  if (!pixels) return "";
  const allowance = allowed ? ` (${formatNumber(allowed)} allowed)` : "";
  return `${counted(pixels, "pixel")}${allowance} · largest error ${formatNumber(max_error)} of 255 · PSNR ${formatNumber(psnr)} dB`;
}

/** @param {Frame} frame @param {string} name */
function absence({ status, pixels, compared, detail }, name) {
  if (compared === "bytes" || compared === "values")
    return `This file was compared by its ${compared}, so there is no picture${detail ? `: ${detail}` : "."}`;
  if (status === "same" && pixels)
    return "This frame is within the allowance, so the report holds no copy of it.";
  if (status === "same") return "This frame matches, so the report holds no copy of it.";
  if (name === "Heat map") return "A heat map needs two pictures of one size.";
  if (status === (name === "Actual" ? "missing" : "extra")) return "There is no such file on this side.";
  if (detail) return `No picture: ${detail}`;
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
function makeContent(frame, layers) {
  const pictures = layers.flatMap(([alt, src]) =>
    src ? [element("div", { className: "layer checkered" }, element("img", { src, alt }))] : [],
  );
  return pictures.length
    ? element("div", { className: "layers", onpointerdown: dragWipe, onpointermove: dragWipe }, ...pictures)
    : element("p", { className: "note" }, absence(frame, layers[0][0]));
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

/** One scale for every picture, and a whole one when enlarging, so that pixel art stays even. */
function scalePictures() {
  const images = [...stage.querySelectorAll("img")];
  const width = Math.max(1, ...images.map((image) => image.naturalWidth));
  const height = Math.max(1, ...images.map((image) => image.naturalHeight));
  const [pane] = panes.elements;
  const fit = Math.min((pane.offsetWidth - 1) / width, (pane.offsetHeight - 1) / height);
  const scale = Number(zoom.value) || (fit > 1 ? Math.floor(fit) : fit);
  stage.classList.toggle("enlarged", scale > 1);
  for (const image of images) image.style.width = `${image.naturalWidth * scale}px`;
  for (const layers of stage.querySelectorAll(".layers")) {
    layers.setAttribute("style", `width: ${width * scale}px; height: ${height * scale}px`);
  }
}

/** @param {Layer[][]} stacks @param {HTMLElement[]} contents one for each stack */
function fillStage(stacks, contents) {
  stage.dataset.view = stacks.length > 1 ? "side" : view;
  wipe.hidden = stage.dataset.view !== "wipe";
  byId("heat-scale").hidden = view !== "heat";
  figures.forEach((figure, i) => {
    figure.hidden = i >= stacks.length;
    figure.children[0].replaceChildren(...(stacks[i] ?? []).map(([name]) => element("span", {}, name)));
    panes.elements[i].replaceChildren(contents[i] ?? "");
  });
  scalePictures();
  // Flicker follows the page's clock. Started anew with each frame, it would never reach its second picture.
  for (const animation of stage.getAnimations({ subtree: true })) animation.startTime = 0;
}

/** @param {number} index */
async function showFrame(index) {
  const frame = frames[index];
  const turn = player.turn;
  const stacks = panesOf(frame);
  const contents = stacks.map((layers) => makeContent(frame, layers));
  await picturesReady(contents.flatMap((content) => [...content.querySelectorAll("img")]));
  if (turn !== player.turn) return;

  byId("file").textContent = byId("file").title = frame.file;
  const summary = [describe(frame), frame.detail].filter(Boolean).join(" · ");
  byId("figures").textContent = byId("figures").title = summary;
  Object.assign(byId("status"), {
    textContent: frame.status,
    className: `badge ${frame.status === "same" ? "good" : "bad"}`,
  });
  plot.mark(index);
  panes.keepThrough(() => fillStage(stacks, contents));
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
showWorst();
plotErrors();
player.index = differing[0] ?? 0;
refresh();
