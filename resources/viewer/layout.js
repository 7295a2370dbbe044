// Lays out one frame so that its own content can be seen.
// This runs in the application's own world. The page's scripts never run.
window.layout = (() => {
  const FIELDS = "input, textarea, select, button";
  const SHOWN_FIELDS = "input:not([type=hidden i]), select, button";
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
  const SHOWN = { display: "block", visibility: "visible", opacity: 1, filter: "none" };
  const addedRules = new Set();
  const beacon = document.createElement("assessor-beacon");

  function addStyle(rules) {
    if (addedRules.has(rules)) return;
    addedRules.add(rules);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules.replaceAll(";", " !important;"));
    document.adoptedStyleSheets.push(sheet);
  }

  function remembering(work) {
    const known = new Map();
    return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key);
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

  const missingImages = () => [...document.images].filter((image) => !image.naturalWidth);

  // Returns the lightness of a computed colour from 0 to 1, or nothing if it is see-through.
  function lightnessOf(colour) {
    const [red, green, blue, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
    return alpha > 0.5 ? (0.3 * red + 0.6 * green + 0.1 * blue) / 255 : undefined;
  }

  // White text was often written over a picture, which the crawl did not keep.
  function backFaintText() {
    const lightness = remembering(lightnessOf);
    const groundOf = remembering((element) =>
      element
        ? (lightness(getComputedStyle(element).backgroundColor) ?? groundOf(element.parentElement))
        : 1,
    );
    const faint = new Set();
    const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const element = walker.currentNode.data.trim() && walker.currentNode.parentElement;
      const ink = element && lightness(getComputedStyle(element).color);
      if (element && Math.abs(ink - groundOf(element)) < FAINT) faint.add(element);
    }
    for (const element of faint) {
      const backing = groundOf(element) > 0.5 ? "#667" : "#ddd";
      element.style.setProperty("background-color", backing, "important");
    }
  }

  // Running text would keep a core busy, even on a page that only waits its turn.
  function stopMarquees() {
    for (const marquee of document.querySelectorAll("marquee")) {
      const box = document.createElement("assessor-marquee");
      const length = (name) => marquee[name].replace(/^\d+$/, "$&px");
      const isUpright = /^(up|down)$/i.test(marquee.direction);
      Object.assign(box, { id: marquee.id, className: marquee.className });
      box.style.cssText = `display: inline-block; overflow: auto; scrollbar-width: thin;
        contain: inline-size; width: ${length("width") || "100%"}; background: ${marquee.bgColor};
        ${isUpright ? `height: ${length("height") || "200px"}` : "white-space: nowrap"};
        ${marquee.style.cssText}`;
      box.append(...marquee.childNodes);
      marquee.replaceWith(box);
    }
  }

  function dropFrames(missing) {
    for (const frame of document.querySelectorAll("iframe:not([srcdoc])")) {
      const written = (frame.getAttribute("src") ?? "").trim();
      const end = written.replace(/^[./]+|#.*/g, "");
      const isBlank = !written || written === "about:blank";
      if (isBlank || (end && missing.some((url) => url.endsWith(end)))) frame.remove();
    }
  }

  // Takes back the room of the missing pictures that `compact` has not dealt with.
  function shortenImages() {
    const isTall = (image) => !image.dataset.assessor && image.height > TALL_IMAGE;
    for (const image of missingImages().filter(isTall)) {
      image.style.setProperty("height", `${TALL_IMAGE / 2}px`, "important");
    }
  }

  function openMenusIfThereIsRoom() {
    const menus = document.querySelectorAll("[data-assessor=long-menu]");
    if (menus.length && document.scrollingElement.scrollHeight <= innerHeight) {
      for (const menu of menus) menu.dataset.assessor = "open-menu";
    }
  }

  // Without its style sheets, a page starts with a column of menu items many screens long.
  function compact() {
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
        max-height: 4.5em; overflow: hidden auto;
      }
      [data-assessor$="-menu"] { padding: 0 4px; border: 1px solid #8884; }
      [data-assessor=label]:not(${UNWANTED}), ${flat} :is(${BLOCKS}):not(${UNWANTED}) {
        display: inline; position: static; float: none;
        margin: 0 6px 0 0; padding: 0; font-size: inherit;
      }`);
  }

  // Shrinks a wide page to the frame's width, and then applies the user's own zoom.
  function fit(zoom, mayShrink) {
    const root = document.documentElement;
    const view = document.scrollingElement;
    const isInline = frameElement?.nodeName === "IFRAME"; // it is zoomed with its parent
    if (!view || document.body?.nodeName !== "BODY" || isInline) return;
    root.style.zoom = 1;
    const overflows = mayShrink && view.scrollWidth > view.clientWidth;
    if (overflows && widthOfText() > WIDEST_DESIGN) {
      addStyle("* { text-wrap-mode: wrap; max-width: 100%; overflow-wrap: break-word; }");
    }
    const designed = () => Math.min(WIDEST_DESIGN, Math.max(USUAL_DESIGN, widthOfText()));
    const isWide = overflows && view.scrollWidth > USUAL_DESIGN;
    const needed = overflows ? Math.min(view.scrollWidth, isWide ? designed() : Infinity) + 1 : 0;
    root.style.zoom = zoom * Math.max(SMALLEST_ZOOM, Math.min(1, view.clientWidth / needed));
  }

  return {
    // The engine learns the size of its view some time after the window has set it.
    hasSize: (width, height) => Math.abs(innerWidth - width) + Math.abs(innerHeight - height) < 5,

    // All that needs no measuring is done under the veil, so the page is laid out only once for it.
    arrange(lacksStyles, missingFrames) {
      try {
        dropFrames(missingFrames);
        stopMarquees();
        if (lacksStyles) compact();
      } finally {
        veil.loosen();
      }
      backFaintText();
      shortenImages();
      openMenusIfThereIsRoom();
    },

    leaveUntouched() {
      veil.loosen();
      for (const marquee of document.querySelectorAll("marquee")) marquee.start();
    },

    fit,

    // The window knows that all before this call is painted once it sees the colour in its corner.
    showBeacon(colour) {
      veil.lift();
      beacon.popover = "manual";
      beacon.style.cssText = `display: block; inset: 0 auto auto 0; width: 8px; height: 8px;
        margin: 0; border: 0; padding: 0; background: ${colour};`.replaceAll(";", " !important;");
      const { style } = document.documentElement;
      for (const [name, value] of Object.entries(SHOWN)) style.setProperty(name, value, "important");
      document.documentElement.append(beacon);
      beacon.showPopover();
    },

    hideBeacon() {
      beacon.remove();
    },
  };
})();
