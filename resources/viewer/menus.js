// Without its style sheets, a page starts with a column of menu items many screens long.
// This finds the menus of one frame, and sets them in a few small lines.
window.menus = (() => {
  const SHOWN_FIELDS = "input:not([type=hidden i]), select, button";
  const UNSEEN = new Set(["SCRIPT", "STYLE", "NOFRAMES", "TEXTAREA", "SELECT", "IFRAME"]);
  const BOXES = new Set(["DIV", "P", "LI", "UL", "OL", "DL", "DT", "DD", "FORM", "CENTER", "NAV"]);
  const BLOCKS = `${[...BOXES]}, h1, h2, h3, h4, h5, h6, table, tbody, tr, td`;
  const UNWANTED = "[style*='display:none' i], [style*='display: none' i], [hidden]";
  // These would lose their meaning in a run of text. The last is a table of figures.
  const KEPT = "pre, iframe, svg, tr:nth-child(4) > td:nth-child(3)";
  // These lengths are in Chinese characters, each of which says as much as three Latin letters.
  const LABEL = 8;
  const LINE = 24;
  const LONG_MENU = 120;
  const MOST_ELEMENTS = 6000;
  const DEEPEST = 200;
  const MOST_MENU_LINKS = 1000;

  function lengthOf(text) {
    const letters = text.replace(/[\s|·>\[\]]+/g, "");
    return letters.length - (letters.match(/[!-~]/g)?.length ?? 0) * (2 / 3);
  }

  // Returns for each element how much text it holds, and how much of that is in how many links.
  function measure() {
    const all = (selector) => new Set(document.querySelectorAll(selector));
    const [unwanted, kept, fields] = [all(UNWANTED), all(KEPT), all(SHOWN_FIELDS)];
    const sizes = new Map();
    for (const element of [document.body, ...document.body.querySelectorAll("*")].reverse()) {
      const name = element.nodeName;
      const size = { text: 0, linked: 0, links: 0, labels: 0, longest: 0, kept: 0 };
      sizes.set(element, size);
      if (unwanted.has(element)) continue;
      if (element.naturalWidth || kept.has(element)) size.kept += 1;
      if (fields.has(element)) size.text = 1;
      if (UNSEEN.has(name)) continue;
      for (let node = element.firstChild; node; node = node.nextSibling) {
        const inner = sizes.get(node);
        if (inner) {
          size.text += inner.text;
          size.linked += inner.linked;
          size.links += inner.links;
          size.labels += inner.labels;
          size.kept += inner.kept;
          size.longest = Math.max(size.longest, inner.longest);
        } else if (node.nodeType === Node.TEXT_NODE) {
          const length = lengthOf(node.data);
          size.text += length;
          size.longest = Math.max(size.longest, length);
        }
      }
      if (name === "A" && size.text) {
        Object.assign(size, { linked: size.text, links: 1, labels: size.text <= LABEL ? 1 : 0 });
      }
    }
    return sizes;
  }

  const isMenu = ({ text, linked, links, labels, longest, kept }) =>
    links >= 3 && labels >= 0.8 * links && linked >= 0.55 * text && longest <= LINE && !kept;

  // Returns how to lay out an element, or nothing to leave that to the elements within it.
  function kindOf(element, size, whole, isListed) {
    if (!BOXES.has(element.nodeName) || size.kept) return "";
    if (isMenu(size)) {
      if (size.links > MOST_MENU_LINKS) return element.matches("ul, ol") ? "list" : "";
      // A page that is little but a menu has that as its content.
      return size.text > LONG_MENU && size.text < 0.8 * whole ? "long-menu" : "menu";
    }
    if (!size.text && !element.querySelector("[data-assessor=caption]")) return "empty";
    if (element.querySelector("h1")) return "";
    if (size.text <= LABEL && !isListed) return "label";
    if (size.text <= (element.nodeName === "LI" ? 2 * LINE : LINE)) return "line";
    const items = element.children.length;
    return element.matches("ul, ol") && items > 3 && size.text <= items * 2 * LINE ? "list" : "";
  }

  // Over such a page, the engine would take many seconds to lay out long runs of text.
  function isTooIntricate() {
    const depths = new Map();
    for (const element of document.querySelectorAll("*")) {
      depths.set(element, (depths.get(element.parentElement) ?? 0) + 1);
    }
    return depths.size > MOST_ELEMENTS || Math.max(...depths.values()) > DEEPEST;
  }

  // Marks the elements, and returns the style rules that go with the marks.
  function compact(missingImages) {
    if (document.body?.nodeName !== "BODY" || isTooIntricate()) return "";
    for (const image of missingImages) {
      const nearby = image.closest("li, dl, td, div, p")?.textContent ?? "";
      image.dataset.assessor = nearby.includes(image.alt.trim()) ? "empty" : "caption";
    }
    const sizes = measure();
    const whole = sizes.get(document.body).text;
    for (const waiting = [...document.body.children]; waiting.length; ) {
      const element = waiting.pop();
      const isListed = element.parentElement.dataset?.assessor === "list";
      const kind = kindOf(element, sizes.get(element), whole, isListed);
      if (kind) element.dataset.assessor = kind;
      if (!kind || kind === "list") for (const child of element.children) waiting.push(child);
    }
    const flat = ":is([data-assessor$=menu], [data-assessor=label], [data-assessor=line])";
    return `
      html, body { min-width: 0; }
      body { font: 15px/1.5 sans-serif; }
      h1 { font-size: 22px; margin: 6px 0; }
      h2, h3, h4, h5, h6 { font-size: 16px; margin: 6px 0 2px; }
      p, ul, ol, dl, form { margin-block: 4px; }
      pre { white-space: pre-wrap; }
      textarea, object, embed, video, ${flat} :is(br, hr), img[data-assessor=empty],
      li[data-assessor=empty], [data-assessor=empty] * { display: none; }
      [data-assessor=empty] { height: 0; min-height: 0; margin: 0; padding: 0; border: 0; }
      [data-assessor=caption] { width: auto; height: auto; font-size: 12px; color: #666; }
      [data-assessor=line] { height: auto; min-height: 0; padding-block: 0; }
      [data-assessor=list] { padding-left: 20px; }
      [data-assessor=list]:has(> :nth-child(6)) { columns: 22em; }
      [data-assessor=list] > li { break-inside: avoid; }
      [data-assessor$=menu] {
        width: auto; height: auto; min-height: 0; margin: 2px 0; padding: 0; font-size: 13px;
        contain: layout;
      }
      [data-assessor$=menu], [data-assessor$=menu] * { white-space: normal; }
      [data-assessor$=menu] a {
        display: inline-block; float: none; width: auto; height: auto; margin-right: 4px;
      }
      [data-assessor=long-menu] { max-height: 4.5em; overflow: hidden auto; }
      [data-assessor$="-menu"] { padding: 0 4px; border: 1px solid #8884; }
      [data-assessor=label]:not(${UNWANTED}), ${flat} :is(${BLOCKS}):not(${UNWANTED}) {
        display: inline; position: static; float: none;
        margin: 0 6px 0 0; padding: 0; font-size: inherit;
      }`;
  }

  function openIfThereIsRoom() {
    const long = document.querySelectorAll("[data-assessor=long-menu]");
    if (long.length && document.scrollingElement.scrollHeight <= innerHeight) {
      for (const menu of long) menu.dataset.assessor = "open-menu";
    }
  }

  return { compact, openIfThereIsRoom };
})();
