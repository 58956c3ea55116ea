// The verdict, and a card for each device.

function showVerdict() {
  const unexpected = results.filter((r) => r.class === "unexpected").length;
  const whole = !devices.some((d) => d.problems), ran = results.some((r) => r.class !== "skip");
  const surprises = unexpected ? counted(unexpected, "unexpected result") : ran ? "Nothing unexpected" : "Nothing ran";
  document.title = byId("verdict").textContent =
    `${surprises} in ${counted(rows.length, "case")}${whole ? "" : ", but the run is not whole"}`;
  byId("verdict").className = unexpected || !whole || !ran ? "unexpected" : "pass";
}

// showLead says what the verdict leaves out: how many causes there are, and that a known bug is still a bug.
function showLead() {
  const known = findings.filter((f) => f.worst.known);
  const fresh = findings.filter((f) => f.cells.some((cell) => standing(cell) === "new")).length;
  const wrong = known.filter((f) => f.worst.severity === "wrong").length;
  const fixed = rows.filter((row) => row.cells.some((r) => r?.word === "fixed")).length;
  const unexpected = findings.length - known.length;
  const sentences = [
    unexpected > 0 && `${counted(unexpected, "unexpected finding")}, ${fresh ? count(fresh) : "none"} new. `,
    known.length > 0 && `The baseline expects ${counted(known.length, "known bug")}` +
      (wrong ? `; ${count(wrong)} can give a valid program a wrong result with no error. ` : ". "),
    fixed > 0 && html("a", { href: address({ view: "cases", status: "fixed" }) }, `Fixed since the baseline: ${counted(fixed, "case")}.`),
  ];
  fill(byId("lead"), {}, sentences);
}

function drawDevice(device, i) {
  const counts = classes.map((c) => [c, rows.filter((row) => row.cells[i]?.class === c).length]).filter(([, n]) => n);
  return html("div", { class: "card" },
    html("strong", {}, device.name), " ",
    html("span", { class: "faint" }, device.properties.map((p) => p.join(" ")).join(" · ")),
    html("div", { class: "bar" }, ...counts.map(([c, n]) => html("span", { class: c, style: `flex-grow: ${n}` }))),
    ...counts.map(([c, n]) => html("span", { class: `count ${c}` }, `${count(n)} ${c}`)),
    ...(device.problems ?? []).map((p) => html("p", { class: "problem" }, p)));
}

function showHeader() {
  showVerdict();
  showLead();
  byId("devices").append(...devices.map(drawDevice));
}
