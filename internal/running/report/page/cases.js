
const classes = ["unexpected", "flake", "known", "skip", "pass"]; // most surprising first
const pageSize = 250;
const byId = (id) => document.getElementById(id);
const count = (n) => n.toLocaleString("en");
const word = (r) => (r ? r.word ?? r.class : "absent");

const [devices, ...results] = byId("data").textContent.trim().split("\n").map((line) => JSON.parse(line));
const several = devices.length > 1;
const view = { only: "", matching: [], shown: 0 };

// A row is one case, with its result on each device.
const rows = (() => {
  const byName = new Map();
  for (const r of results) {
    if (!byName.has(r.name)) byName.set(r.name, { name: r.name, cells: devices.map(() => undefined), rank: Infinity });
    const row = byName.get(r.name);
    row.cells[r.device ?? 0] = r;
    row.rank = Math.min(row.rank, classes.indexOf(r.class));
  }
  return [...byName.values()].sort((a, b) => a.rank - b.rank || (a.name < b.name ? -1 : 1));
})();

function label(device) {
  const properties = Object.fromEntries(device.properties);
  return [device.name, properties.driver, properties.library].filter(Boolean).join(" · ");
}

function showHeader() {
  const unexpected = results.filter((r) => r.class === "unexpected").length;
  const whole = !devices.some((d) => d.problems), ran = results.some((r) => r.class !== "skip");
  const surprises = unexpected ? `${count(unexpected)} unexpected result${unexpected > 1 ? "s" : ""}` : "Nothing unexpected";
  document.title = byId("verdict").textContent =
    `${ran || unexpected ? surprises : "Nothing ran"} in ${count(rows.length)} case${rows.length === 1 ? "" : "s"}` +
    (whole ? "" : ", but the run is not whole");
  byId("verdict").className = unexpected || !whole || !ran ? "unexpected" : "pass";
  devices.forEach((device, i) => {
    const counts = classes.map((c) => [c, rows.filter((row) => row.cells[i]?.class === c).length]).filter(([, n]) => n);
    byId("devices").append(html("div", { class: "card" },
      html("strong", {}, device.name),
      html("div", { class: "faint" }, device.properties.map((p) => p.join(" ")).join(" · ")),
      html("div", { class: "bar" }, ...counts.map(([c, n]) => html("span", { class: c, style: `flex-grow: ${n}` }))),
      ...counts.map(([c, n]) => html("span", { class: `count ${c}` }, `${count(n)} ${c}`)),
      ...(device.problems ?? []).map((p) => html("p", { class: "problem" }, p))));
  });
}

function showPlots() {
  const plots = devices.flatMap((d) => d.plots ?? []);
  const outside = (p) => +(p.worst.ulp > (p.bound ?? Infinity));
  plots.sort((a, b) => outside(b) - outside(a) || a.title.localeCompare(b.title));
  byId("accuracy").hidden = !plots.length;
  const more = html("button", { type: "button" });
  more.onclick = () => {
    byId("plots").append(...plots.splice(0, 6).map((p) => drawPlot(p, several && label(devices[p.device]))));
    more.textContent = `Show more plots (${plots.length} left)`;
    more.hidden = !plots.length;
  };
  byId("plots").after(html("p", {}, more));
  more.onclick();
  // In a run that also has ordinary cases, their surprises come before the plots.
  if (results.some((r) => r.class === "unexpected" && !r.name.startsWith("accuracy/"))) byId("results").after(byId("accuracy"));
}

function describe(r) {
  const list = html("dl", {});
  const add = (term, ...content) => list.append(html("dt", {}, term), html("dd", { class: term }, ...content));
  if (several) add("device", html("strong", {}, `${label(devices[r.device ?? 0])}: ${word(r)}`));
  for (const field of ["message", "parts", "reason", "notes", "output"]) {
    if (r[field]) add(field, html("pre", {}, r[field]));
  }
  if (r.images) {
    add("images", ...r.images.map((image) => html("figure", {},
      html("img", { src: `data:image/png;base64,${image.png}`, alt: image.label }), html("figcaption", {}, image.label))));
  }
  if (r.repeat) {
    const command = html("pre", {}, r.repeat), copy = html("button", { type: "button" }, "Copy");
    copy.onclick = () => {
      // The Clipboard API is absent on a page that CI serves over plain HTTP.
      getSelection().selectAllChildren(command);
      if (document.execCommand("copy")) copy.textContent = "Copied";
    };
    add("repeat", command, copy);
  }
  if (!list.firstChild) add("status", word(r));
  return list;
}

function toggle(line, row) {
  const open = line.getAttribute("aria-expanded") === "true";
  line.setAttribute("aria-expanded", !open);
  if (open) return line.nextSibling.remove();
  line.after(html("tr", { class: "details" },
    html("td", { colspan: line.children.length }, ...row.cells.filter(Boolean).map(describe))));
}

function drawRow(row) {
  const line = html("tr", { class: "case", tabindex: 0, "aria-expanded": false },
    html("td", { class: "name" }, row.name),
    ...row.cells.map((r) => html("td", { class: `status ${r?.class ?? "absent"}` }, word(r))));
  if (!several) {
    const [r] = row.cells;
    line.append(
      html("td", { class: "summary" }, ((r.word !== "fixed" && r.message) || r.reason || "").split("\n", 1)[0]),
      html("td", { class: "time faint" }, (r.seconds ?? 0).toFixed(2)));
  }
  line.onclick = () => getSelection().containsNode(line, true) && !getSelection().isCollapsed || toggle(line, row);
  line.onkeydown = (event) => event.key === "Enter" && toggle(line, row);
  return line;
}

function showMore() {
  const next = view.matching.slice(view.shown, view.shown + pageSize);
  byId("cases").tBodies[0].append(...next.map(drawRow));
  view.shown += next.length;
  byId("shown").textContent = view.shown ? `${count(view.shown)} of ${count(view.matching.length)} shown` : "No case matches";
  byId("more").hidden = view.shown === view.matching.length;
}

function refresh() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean), differ = byId("differ").checked;
  const text = (row) => (row.text ??= [row.name, ...row.cells.filter(Boolean)
    .flatMap((r) => [r.word, r.message, r.parts, r.reason, r.notes, r.output])].join("\n").toLowerCase());
  const outcome = (r) => word(r).replace("known ", "");
  view.matching = rows.filter((row) =>
    (!view.only || row.cells.some((r) => r?.class === view.only)) &&
    (!differ || new Set(row.cells.map(outcome)).size > 1) &&
    words.every((w) => text(row).includes(w)));
  view.shown = 0;
  for (const button of byId("filters").children) button.setAttribute("aria-pressed", button.value === view.only);
  byId("cases").tBodies[0].replaceChildren();
  showMore();
  const lines = [...byId("cases").tBodies[0].children];
  const startsOpen = (row) => lines.length === 1 || (row.rank === 0 && !several);
  view.matching.slice(0, 3).forEach((row, i) => startsOpen(row) && toggle(lines[i], row));
  history.replaceState(null, "", words.length ? `#${encodeURIComponent(byId("search").value)}` : location.href.split("#")[0]);
}

function showControls() {
  for (const c of ["", ...classes]) {
    const n = c ? rows.filter((row) => row.cells.some((r) => r?.class === c)).length : rows.length;
    const button = html("button", { type: "button", class: c, value: c }, `${c || "all"} ${count(n)}`);
    button.onclick = () => {
      view.only = view.only === c ? "" : c;
      refresh();
    };
    if (n) byId("filters").append(button);
  }
  const columns = several
    ? devices.map((d) => html("th", { style: `width: ${Math.min(16, 66 / devices.length)}%` }, label(d)))
    : [html("th", { class: "status" }, "Result"), html("th", {}, "Message"), html("th", { class: "time" }, "Seconds")];
  byId("cases").tHead.append(html("tr", {}, html("th", {}, "Case"), ...columns));
  byId("differ-label").hidden = !several;
  byId("search").value = new URLSearchParams(`q=${location.hash.slice(1)}`).get("q");
  byId("search").oninput = byId("differ").onchange = refresh;
  byId("more").onclick = showMore;
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.target === byId("search")) return;
    event.preventDefault();
    byId("search").focus();
  };
}

showHeader();
showPlots();
showControls();
refresh();
