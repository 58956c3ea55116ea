"use strict";
// Making elements, and the controls that all views share.

// fill sets a node's attributes and children. A string becomes a text node, so no result is ever parsed as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const byId = (id) => document.getElementById(id);
const count = (n) => n.toLocaleString("en");
const counted = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

// address leaves out what is empty, and keeps the characters of names and globs readable.
function address(fields) {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return `#${String(query).replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

const permalink = (fields, what) =>
  html("a", { class: "permalink", href: address(fields), title: `The address of this ${what}` }, "link");

// A click on a link, or one that ends a selection of text, must not open or close a row.
function isPlainClick(event) {
  const selection = getSelection();
  return !event.target.closest("a") && (selection.isCollapsed || !selection.containsNode(event.currentTarget, true));
}

// terms lists each [term, ...content] that has content.
function terms(...entries) {
  return html("dl", {}, ...entries.filter((entry) => entry[1]).flatMap(([term, ...content]) =>
    [html("dt", {}, term), html("dd", {}, ...content)]));
}

const block = (text) => text && html("pre", {}, text);

function command(text) {
  if (!text) return null;
  const line = block(text), copy = html("button", { type: "button", class: "copy", "aria-live": "polite" }, "Copy");
  let reset;
  copy.onclick = () => {
    // The Clipboard API is absent on a page that CI serves over plain HTTP.
    getSelection().selectAllChildren(line);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Failed";
    clearTimeout(reset);
    reset = setTimeout(() => (copy.textContent = "Copy"), 1500);
  };
  return html("div", { class: "command" }, line, copy);
}

// pager draws the first items into parent, and returns the control that draws more. Only what is asked for is ever drawn,
// which keeps a page of any size quick.
function pager(parent, items, size, draw) {
  const status = html("span", { class: "shown", role: "status" });
  const more = html("button", { type: "button", class: "more" }, "Show more");
  let shown = 0;
  more.onclick = () => {
    const end = Math.min(shown + size, items.length);
    for (; shown < end; shown++) parent.append(...[draw(items[shown], shown)].flat().filter(Boolean));
    status.textContent = `${count(shown)} of ${count(items.length)} shown`;
    more.hidden = shown === items.length;
  };
  more.onclick();
  return items.length > size && html("p", { class: "pager" }, status, " ", more);
}
