// The list of findings.

const openFindings = new Map();

const standingBadge = (f) =>
  html("span", { class: `standing ${standing(f)}`, title: standings[standing(f)] }, standing(f));

function ruleOf(f) {
  if (!/^https?:\/\//i.test(f.rule ?? "")) return f.checks && html("span", { class: "rule" }, `Checks: ${f.checks}`);
  return html("span", { class: "rule" }, "Rule: ", html("a", { href: f.rule, rel: "noreferrer" }, f.checks || f.rule));
}

function findingSummary(finding) {
  const f = finding.worst;
  const seenOn = [...new Set(finding.cells.flatMap((cell) => cell.seenOn))];
  const foundOn = finding.cells.map((cell) => `${devices[cell.device].label} (${standing(cell)})`);
  return html("summary", {},
    html("span", { class: "severity", title: severities[f.severity] }, f.severity),
    html("span", { class: "title" }, f.title),
    html("span", { class: "tags" },
      standingBadge(f), html("span", { class: "size" }, counted(finding.shares.size, "case")), permalink({ finding: finding.id }, "finding")),
    f.example && html("span", { class: "example" }, f.example),
    html("span", { class: "facts" },
      ruleOf(f),
      several && html("span", { class: "found-on" }, `Found on ${foundOn.join(", ")}`),
      seenOn.length > 0 && html("span", { class: "seen-on" }, `Seen on ${seenOn.join(", ")}`)));
}

function findingBody(finding) {
  const cases = [...finding.shares.keys()].map((name) => rowsByName.get(name));
  // A single case starts open, and has the command itself.
  return html("div", { class: "body" },
    cases.length > 1 && terms(["repeat", command(finding.worst.repeat)]),
    caseTable(cases, finding));
}

function drawFinding(finding, startsOpen) {
  const summary = findingSummary(finding);
  const item = html("details", { class: `finding ${finding.worst.severity}` }, summary);
  const drawBody = () => {
    if (item.lastChild === summary) item.append(findingBody(finding));
  };
  summary.onclick = (event) => {
    if (event.target.closest("a")) return;
    if (event.detail && !isPlainClick(event)) return event.preventDefault(); // a key's click has no detail
    openFindings.set(finding.id, !item.open);
    drawBody();
  };
  item.open = openFindings.get(finding.id) ?? startsOpen;
  if (item.open) drawBody();
  return item;
}

function findingList(list) {
  const parent = html("div", {});
  const startsKnown = (i) => list[i].worst.known && !list[i - 1]?.worst.known;
  return html("div", {}, parent, pager(parent, list, 100, (finding, i) => [
    startsKnown(i) && html("h2", {}, "Known: the baseline expects these"),
    drawFinding(finding, list.length === 1),
  ]));
}
