// Tables of cases.

// What the reader has opened or closed stays so when a list is drawn again.
const openRows = new Map();

// A name may break after a slash.
function nameCell(name) {
  const cell = html("td", { class: "name" });
  for (const piece of name.split(/(?<=\/)/)) cell.append(piece, html("wbr", {}));
  return cell;
}

function describeResult(r) {
  const images = (r.images ?? []).map((image) => html("figure", { class: "image" },
    html("img", { src: `data:image/png;base64,${image.png}`, alt: image.label }), html("figcaption", {}, image.label)));
  const plotLinks = (r.plots ?? []).map((title) =>
    html("a", { class: "plot-link", href: address({ view: "accuracy", q: `"${title}"` }) }, title));
  const list = terms(
    ["device", several && html("strong", {}, `${devices[r.device ?? 0].label}: ${word(r)}`)],
    ...["message", "parts", "reason", "notes", "output"].map((field) => [field, block(r[field])]),
    ["images", ...images],
    ["plots", ...plotLinks],
    ["repeat", command(r.repeat)]);
  return list.firstChild ? list : terms(["status", word(r)]);
}

function describeRow(row, within) {
  const links = (row.findings ?? []).filter((finding) => finding !== within).map((finding) =>
    html("div", {}, html("a", { class: "finding-link", href: address({ finding: finding.id }) }, finding.worst.title)));
  const parts = within?.shares.get(row.name).parts;
  return [
    parts && links.length > 0 && html("p", { class: "share" }, `The parts that this finding explains: ${parts}`),
    ...row.cells.filter(Boolean).map(describeResult),
    links.length > 0 && terms([within ? "also in" : "finding", ...links]),
  ];
}

function summaryOf(r, share) {
  if (share?.summary) return share.summary;
  return ((r.word !== "fixed" && r.message) || r.reason || "").split("\n", 1)[0];
}

// drawRow returns a case's line, and its details if it is open. within is the finding that lists it, if one does.
function drawRow(row, startsOpen, within) {
  const key = `${within?.id ?? ""}\n${row.name}`;
  const line = html("tr", { class: "case", tabindex: 0 },
    nameCell(row.name),
    ...row.cells.map((r) => html("td", { class: `status ${r?.class ?? "absent"}` }, word(r))),
    !several && html("td", { class: "summary" }, summaryOf(row.cells[0], within?.shares.get(row.name))),
    !several && html("td", { class: "time" }, (row.cells[0].seconds ?? 0).toFixed(2)),
    html("td", { class: "link" }, permalink({ case: row.name }, "case")));
  let details;
  const setOpen = (open) => {
    line.setAttribute("aria-expanded", open);
    details?.remove();
    details = open ? html("tr", { class: "details" }, html("td", { colspan: line.children.length }, ...describeRow(row, within))) : null;
  };
  const toggle = () => {
    openRows.set(key, !details);
    setOpen(!details);
    if (details) line.after(details);
  };
  line.onclick = (event) => {
    if (isPlainClick(event)) toggle();
  };
  line.onkeydown = (event) => {
    if (event.target !== line || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    toggle();
  };
  setOpen(openRows.get(key) ?? startsOpen);
  return [line, details];
}

function caseTable(list, within) {
  const columns = several
    ? devices.map((d) => html("th", { class: "device", style: `width: ${Math.min(16, 62 / devices.length)}%` }, d.label))
    : [html("th", { class: "status" }, "Result"), html("th", {}, "Message"), html("th", { class: "time" }, "Seconds")];
  const body = html("tbody", {});
  const head = html("tr", {}, html("th", { class: "case-name" }, "Case"), ...columns, html("td", { class: "link" }));
  // Where there is no finding to open on, the first few surprises are open.
  const startsOpen = (row, i) => list.length === 1 || (i < 3 && row.rank === 0 && !several && !findings.length);
  return html("div", {},
    html("table", { class: several ? "several" : "single" }, html("thead", {}, head), body),
    pager(body, list, within ? 25 : 250, (row, i) => drawRow(row, startsOpen(row, i), within)));
}
