// Plots of a function's error against its input.

const short = (x) => (Math.abs(x) >= 1e4 || (x && Math.abs(x) < 1e-3) ? x.toExponential(0) : String(+x.toPrecision(3)));
const ulps = (x) => (x === Number.MAX_VALUE ? "∞" : x >= 1e6 ? x.toExponential(2) : String(+x.toFixed(3)));

// inputAxis spaces inputs as floats are spaced: by exponent, mirrored about zero.
function inputAxis(points) {
  const least = Math.log2(Math.min(1, ...points.map((p) => Math.abs(p.x)).filter(Boolean))) - 1;
  const warp = (x) => (x ? Math.sign(x) * (Math.log2(Math.abs(x)) - least) : 0);
  const warped = points.map((p) => warp(p.x));
  const from = Math.min(...warped), span = Math.max(...warped) - from;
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

// markWorst rings the worst point, and puts its label on the side that has more room.
function markWorst(x, y, onRight, text) {
  return svg("g", { class: "worst" },
    svg("circle", { cx: x, cy: y, r: 7 }),
    svg("text", { x: x + (onRight ? 11 : -11), y: y - 4, "text-anchor": onRight ? "start" : "end" }, text));
}

function drawChart(plot) {
  // The text is scaled with the chart, so a narrow screen gets a chart of its own width.
  const [width, columns] = innerWidth < 600 ? [340, 4] : [640, 8];
  const left = 56, right = width - 24, top = 18, bottom = 200;
  const inputs = inputAxis([...plot.points, plot.worst]), errors = errorAxis(plot);
  const px = (place) => left + place * (right - left), py = (u) => bottom - errors.place(u) * (bottom - top);
  const rule = (u, kind) => svg("line", { class: kind, x1: left, x2: right, y1: py(u), y2: py(u) });
  const chart = svg("svg", { viewBox: `0 0 ${width} 236`, role: "img", "aria-label": `Error of ${plot.title} by input` },
    svg("text", { x: px(0.5), y: 233, "text-anchor": "middle" }, "first operand"),
    svg("text", { transform: "translate(10 109) rotate(-90)", "text-anchor": "middle" }, "error, ulp"));
  for (const u of errors.ticks) {
    chart.append(rule(u, "grid"), svg("text", { x: left - 6, y: py(u) + 4, "text-anchor": "end" }, short(u)));
  }
  for (let i = 0; i <= columns; i++) {
    const place = i / columns;
    chart.append(
      svg("line", { class: "grid", x1: px(place), x2: px(place), y1: top, y2: bottom + 4 }),
      svg("text", { x: px(place), y: bottom + 17, "text-anchor": "middle" }, short(inputs.value(place))));
  }
  if (plot.bound !== undefined) chart.append(rule(plot.bound, "bound"));
  for (const p of plot.points) {
    const over = overBound(plot, p);
    chart.append(svg("circle", { class: over ? "point over" : "point", cx: px(inputs.place(p.x)), cy: py(p.ulp), r: over ? 3 : 1.7 },
      svg("title", {}, `${ulps(p.ulp)} ulp at ${p.input}`)));
  }
  const place = inputs.place(plot.worst.x);
  chart.append(markWorst(px(place), py(plot.worst.ulp), place < 0.5, `worst: ${ulps(plot.worst.ulp)} ulp`));
  return chart;
}

function drawPlot(plot) {
  const facts = [
    `worst ${ulps(plot.worst.ulp)} ulp at ${plot.worst.input}`,
    plot.bound === undefined ? "no bound" : `bound ${plot.bound}`,
    `${count(BigInt(plot.inputs))} inputs`,
    plot.failures && `${count(BigInt(plot.failures))} wrong`,
  ];
  return html("figure", { class: `plot ${plotFails(plot) ? "unexpected" : "pass"}` },
    html("figcaption", {}, html("strong", {}, plot.title), several && ` on ${devices[plot.device].label}`,
      `: ${facts.filter(Boolean).join("; ")}`),
    drawChart(plot));
}

function plotList(list) {
  const grid = html("div", { class: "plots" });
  return html("div", {}, grid, pager(grid, list, 6, drawPlot));
}
