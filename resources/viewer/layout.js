// Lays out one frame so that its own content can be seen.
// This runs in the application's own world. The page's scripts never run.
window.layout = (() => {
  const FIELDS = "input, textarea, select, button";
  const UNSEEN = new Set(["SCRIPT", "STYLE", "NOFRAMES", "TEXTAREA", "SELECT", "IFRAME"]);
  const BOXES = new Set(["DIV", "P", "LI", "UL", "OL", "DL", "DT", "DD", "FORM", "CENTER", "NAV"]);
  const BLOCKS = `${[...BOXES]}, h1, h2, h3, h4, h5, h6, table, tbody, tr, td`;
  const UNWANTED = "[style*='display:none' i], [style*='display: none' i], [hidden]";
  // These would lose their meaning in a run of text. The last is a table of figures.
  const KEPT = "pre, iframe, svg, tr:nth-child(4) > td:nth-child(3)";
  const MARKUP = /<|&lt;/;
  // These lengths are in Chinese characters, each of which says as much as three Latin letters.
  const LABEL = 8;
  const LINE = 24;
  const LONG_MENU = 120;
  const MOST_ELEMENTS = 6000;
  const DEEPEST = 200;
  const MOST_MENU_LINKS = 1000;
  const FAINT = 0.12;
  const TALL_IMAGE = 120;
  const SMALLEST_ZOOM = 0.5;
  const WIDEST_DESIGN = 1300;
  const USUAL_DESIGN = 1024;
  const MARGIN = 32;
  const addedRules = new Set();
  const beacon = document.createElement("assessor-beacon");

  function addStyle(rules) {
    if (addedRules.has(rules)) return;
    addedRules.add(rules);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules.replaceAll(";", " !important;"));
    document.adoptedStyleSheets.push(sheet);
  }

  // A click in a text box would swallow the judging keys and wake the input method.
  for (const field of document.querySelectorAll(`${FIELDS}, [contenteditable]`)) {
    field.inert = field.matches(FIELDS);
    field.disabled = true;
    field.removeAttribute("contenteditable");
  }
  addStyle(`:is(${FIELDS}) { opacity: 0.45; } * { -webkit-user-modify: read-only; }`);

  // A browser that saves a page turns the markup in <noscript> into text.
  for (const element of document.querySelectorAll("noscript")) {
    for (const node of element.childNodes) {
      if (node.nodeType === Node.TEXT_NODE && MARKUP.test(node.data)) node.data = "";
    }
  }

  function lengthOf(text) {
    const letters = text.replace(/[\s|·>\[\]]+/g, "");
    return letters.length - (letters.match(/[!-~]/g)?.length ?? 0) * (2 / 3);
  }

  // Returns for each element how much text it holds, and how much of that is in how many links.
  function measure() {
    const sizes = new Map();
    for (const element of [...document.querySelectorAll("body, body *")].reverse()) {
      const size = { text: 0, linked: 0, links: 0, labels: 0, longest: 0, kept: 0 };
      sizes.set(element, size);
      if (element.matches(UNWANTED)) continue;
      if (element.naturalWidth || element.matches(KEPT)) size.kept += 1;
      if (element.matches(FIELDS) && !element.matches("textarea, [type=hidden i]")) size.text = 1;
      if (UNSEEN.has(element.nodeName)) continue;
      for (const node of element.childNodes) {
        const own = node.nodeType === Node.TEXT_NODE ? lengthOf(node.data) : 0;
        const { longest, ...sums } = sizes.get(node) ?? { text: own, longest: own };
        for (const name in sums) size[name] += sums[name];
        size.longest = Math.max(size.longest, longest);
      }
      if (element.nodeName === "A" && size.text) {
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

  // Returns how far to the right nearly all the text ends. One stray banner must not shrink a page.
  function widthOfText() {
    const edges = [...document.querySelectorAll("body *")]
      .filter((element) => !element.firstElementChild && element.textContent.trim())
      .map((element) => element.getBoundingClientRect())
      .filter((box) => box.width && box.left < WIDEST_DESIGN)
      .map((box) => box.right + scrollX)
      .sort((a, b) => b - a);
    return (edges[Math.floor(edges.length / 50)] ?? Infinity) + MARGIN;
  }

  const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  const missingImages = () => [...document.images].filter((image) => !image.naturalWidth);

  // Returns the lightness of a computed colour from 0 to 1, or nothing if it is see-through.
  function lightnessOf(colour) {
    const [red, green, blue, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
    return alpha > 0.5 ? (0.3 * red + 0.6 * green + 0.1 * blue) / 255 : undefined;
  }

  // White text was often written over a picture, which the crawl did not keep.
  function backFaintText() {
    const grounds = new Map();
    const faint = [];
    for (const element of document.querySelectorAll("html, body, body *")) {
      const { color, backgroundColor } = getComputedStyle(element);
      const ground = lightnessOf(backgroundColor) ?? grounds.get(element.parentElement) ?? 1;
      grounds.set(element, ground);
      const hasText = () => [...element.childNodes].some(isText);
      if (Math.abs(lightnessOf(color) - ground) < FAINT && hasText()) faint.push([element, ground]);
    }
    for (const [element, ground] of faint) {
      element.style.setProperty("background-color", ground > 0.5 ? "#667" : "#ddd", "important");
    }
  }

  return {
    // The engine learns the size of its view some time after the window has set it.
    hasSize: (width, height) => Math.abs(innerWidth - width) + Math.abs(innerHeight - height) < 5,

    // Takes back the room of the pictures and frames that are missing.
    tidy(missingFrames) {
      for (const frame of document.querySelectorAll("iframe:not([srcdoc])")) {
        const written = (frame.getAttribute("src") ?? "").trim();
        const end = written.replace(/^[./]+|#.*/g, "");
        const isBlank = !written || written === "about:blank";
        if (isBlank || (end && missingFrames.some((url) => url.endsWith(end)))) frame.remove();
      }
      for (const image of missingImages().filter((each) => each.height > TALL_IMAGE)) {
        image.dataset.assessor = "tall";
      }
      addStyle(`[data-assessor=tall] { height: ${TALL_IMAGE / 2}px; }`);
      backFaintText();
    },

    // Without its style sheets, a page starts with a column of menu items many screens long.
    compact() {
      if (document.body?.nodeName !== "BODY" || isTooIntricate()) return;
      for (const image of missingImages()) {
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
      addStyle(`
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
        [data-assessor=long-menu] {
          max-height: 4.5em; overflow: hidden auto; padding: 0 4px; border: 1px solid #8884;
        }
        [data-assessor=label]:not(${UNWANTED}), ${flat} :is(${BLOCKS}):not(${UNWANTED}) {
          display: inline; position: static; float: none;
          margin: 0 6px 0 0; padding: 0; font-size: inherit;
        }`);
      if (document.scrollingElement.scrollHeight <= innerHeight) {
        addStyle("[data-assessor=long-menu] { max-height: none; }"); // there is room for them
      }
    },

    // Shrinks a wide page to the frame's width, and then applies the user's own zoom.
    fit(zoom, mayShrink) {
      const root = document.documentElement;
      const view = document.scrollingElement;
      const isInline = frameElement?.nodeName === "IFRAME"; // it is zoomed with its parent
      if (!view || document.body?.nodeName !== "BODY" || isInline) return;
      root.style.zoom = 1;
      const overflows = mayShrink && view.scrollWidth > view.clientWidth;
      if (overflows && widthOfText() > WIDEST_DESIGN) {
        addStyle("* { text-wrap-mode: wrap; max-width: 100%; overflow-wrap: break-word; }");
      }
      const designed = () =>
        Math.min(view.scrollWidth, WIDEST_DESIGN, Math.max(USUAL_DESIGN, widthOfText()));
      const needed = overflows ? designed() + 1 : 0;
      root.style.zoom = zoom * Math.max(SMALLEST_ZOOM, Math.min(1, view.clientWidth / needed));
    },

    // The window knows that all before this call is painted once it sees the colour in its corner.
    showBeacon(colour) {
      beacon.popover = "manual";
      beacon.style.cssText = `display: block; inset: 0 auto auto 0; width: 8px; height: 8px;
        margin: 0; border: 0; padding: 0; background: ${colour};`.replaceAll(";", " !important;");
      addStyle("html { display: block; visibility: visible; opacity: 1; filter: none; }");
      document.documentElement.append(beacon);
      beacon.showPopover();
    },

    hideBeacon() {
      beacon.remove();
    },
  };
})();
