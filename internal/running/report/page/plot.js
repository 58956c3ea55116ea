"use strict";

// fill sets a node's attributes and children. A string becomes a text node, so no result is ever parsed as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const short = (x) => (Math.abs(x) >= 1e4 || (x && Math.abs(x) < 1e-3) ? x.toExponential(0) : String(+x.toPrecision(3)));
const ulps = (x) => (x === Number.MAX_VALUE ? "∞" : x >= 1e6 ? x.toExponential(2) : String(+x.toFixed(3)));

// inputAxis spaces inputs as floats are spaced: by exponent, mirrored about zero.
function inputAxis(points) {
  const least = Math.log2(Math.min(1, ...points.map((p) => Math.abs(p.x)).filter(Boolean))) - 1;
  const warp = (x) => (x ? Math.sign(x) * (Math.log2(Math.abs(x)) - least) : 0);
  const from = warp(points[0].x), span = warp(points.at(-1).x) - from;
  return {
    place: (x) => (span ? (warp(x) - from) / span : 0.5),
    value(place) {
      const w = from + place * span;
      return Math.abs(w) < 1 ? 0 : Math.sign(w) * Math.min(2 ** (Math.abs(w) + least), Number.MAX_VALUE);
    },
  };
}

// errorAxis is linear while the errors are small, and logarithmic once one would flatten the rest.
function errorAxis(plot) {
  const most = Math.max(0.5, plot.bound ?? 0, ...plot.points.map((p) => p.ulp).filter((u) => u < Number.MAX_VALUE));
  if (most <= 32) {
    const step = 2 ** Math.ceil(Math.log2((most * 1.05) / 5)), steps = Math.ceil((most * 1.05) / step);
    return { place: (u) => Math.min(u / (steps * step), 1), ticks: Array.from({ length: steps + 1 }, (_, i) => i * step) };
  }
  const top = Math.min(Math.ceil(Math.log10(most)), 308), stride = Math.ceil(top / 5);
  const ticks = [0];
  for (let power = top; power >= stride; power -= stride) ticks.push(10 ** power);
  return { place: (u) => Math.min(Math.log10(1 + u) / Math.log10(1 + 10 ** top), 1), ticks };
}

function drawPlot(plot, deviceName) {
  const left = 62, right = 610, top = 10, bottom = 200;
  const inputs = inputAxis(plot.points), errors = errorAxis(plot);
  const px = (place) => left + place * (right - left), py = (u) => bottom - errors.place(u) * (bottom - top);
  const over = (p) => p.ulp > (plot.bound ?? Infinity);
  const rule = (u, kind) => svg("line", { class: kind, x1: left, x2: right, y1: py(u), y2: py(u) });
  const chart = svg("svg", { viewBox: "0 0 640 236", role: "img", "aria-label": `Error of ${plot.title} by input` },
    svg("text", { x: px(0.5), y: 233, "text-anchor": "middle" }, "first operand"),
    svg("text", { transform: "translate(10 105) rotate(-90)", "text-anchor": "middle" }, "error, ulp"));
  for (const u of errors.ticks) {
    chart.append(rule(u, "grid"), svg("text", { x: left - 6, y: py(u) + 4, "text-anchor": "end" }, short(u)));
  }
  for (let i = 0; i <= 8; i++) {
    chart.append(
      svg("line", { class: "grid", x1: px(i / 8), x2: px(i / 8), y1: top, y2: bottom + 4 }),
      svg("text", { x: px(i / 8), y: bottom + 17, "text-anchor": "middle" }, short(inputs.value(i / 8))));
  }
  if (plot.bound !== undefined) chart.append(rule(plot.bound, "bound"));
  for (const p of plot.points) {
    chart.append(svg("circle", { class: over(p) ? "over" : "", cx: px(inputs.place(p.x)), cy: py(p.ulp), r: over(p) ? 3 : 1.7 },
      svg("title", {}, `${ulps(p.ulp)} ulp at ${p.input}`)));
  }
  const bound = plot.bound === undefined ? "no bound" : `bound ${plot.bound}`;
  return html("figure", { class: `plot ${over(plot.worst) ? "unexpected" : "pass"}` },
    html("figcaption", {}, html("strong", {}, plot.title), deviceName && ` on ${deviceName}`,
      `: worst ${ulps(plot.worst.ulp)} ulp at ${plot.worst.input}; ${bound}; ${BigInt(plot.inputs).toLocaleString("en")} inputs`),
    chart);
}
