// Lays out one frame so that its own content can be seen.
// This runs in the application's own world. The page's scripts never run.
window.layout = (() => {
  const FIELDS = "input, textarea, select, button";
  const UNSEEN = new Set(["SCRIPT", "STYLE", "NOFRAMES", "TEXTAREA", "SELECT", "IFRAME", "TEMPLATE"]);
  const BOXES = new Set(["DIV", "P", "LI", "UL", "OL", "DL", "DT", "DD", "FORM", "CENTER", "NAV"]);
  const MARKUP = /<|&lt;/;
  // These lengths are in Chinese characters, each of which says as much as three Latin letters.
  const LABEL = 8;
  const LINE = 24;
  const LONG_MENU = 120;
  const SMALLEST_ZOOM = 0.5;
  const WIDEST_DESIGN = 1300;
  const USUAL_DESIGN = 1000;
  const beacon = document.createElement("assessor-beacon");

  function addStyle(rules) {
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
    for (const element of [...document.body.querySelectorAll("*")].reverse().concat(document.body)) {
      const size = { text: 0, linked: 0, links: 0, labels: 0, longest: 0, kept: 0 };
      sizes.set(element, size);
      if (UNSEEN.has(element.nodeName) || element.style?.display === "none") continue;
      for (const node of element.childNodes) {
        const own = node.nodeType === Node.TEXT_NODE ? lengthOf(node.data) : 0;
        const { longest, ...sums } = sizes.get(node) ?? { text: own, longest: own };
        for (const name in sums) size[name] += sums[name];
        size.longest = Math.max(size.longest, longest);
      }
      if (element.nodeName === "A" && size.text) {
        Object.assign(size, { linked: size.text, links: 1, labels: size.text <= LABEL ? 1 : 0 });
      }
      if (element.naturalWidth || element.nodeName === "PRE") size.kept += 1;
    }
    return sizes;
  }

  const isMenu = ({ text, linked, links, labels, longest, kept }) =>
    links >= 3 && labels >= 0.8 * links && linked >= 0.55 * text && longest <= LINE && !kept;

  function classify(element, sizes, whole) {
    const size = sizes.get(element);
    const isBox = BOXES.has(element.nodeName);
    if (isBox && isMenu(size)) {
      // A page that is little but a menu has that as its content.
      return size.text > LONG_MENU && size.text < 0.8 * whole ? "long-menu" : "menu";
    }
    if (isBox && size.text <= LINE && !size.kept && !element.querySelector("h1, iframe")) {
      return size.text || element.querySelector("img[alt]:not([alt=''])") ? "label" : "empty";
    }
    const isList = element.matches("ul, ol") && size.text <= element.children.length * LINE * 1.5;
    return isList && element.children.length > 3 ? "list" : "";
  }

  function replaceMissingImages() {
    for (const image of [...document.images].filter((each) => !each.naturalWidth)) {
      image.dataset.assessor = image.alt.trim() ? "caption" : "empty";
    }
  }

  return {
    // Without its style sheets, a page starts with a column of menu items many screens long.
    compact(hasFrames) {
      if (document.body?.nodeName !== "BODY") return;
      if (!hasFrames) for (const frame of document.querySelectorAll("iframe")) frame.remove();
      const sizes = measure();
      const whole = sizes.get(document.body).text;
      for (const waiting = [...document.body.children]; waiting.length; ) {
        const element = waiting.pop();
        const kind = classify(element, sizes, whole);
        if (kind) element.dataset.assessor = kind;
        if (!kind || kind === "list") for (const child of element.children) waiting.push(child);
      }
      replaceMissingImages();
      addStyle(`
        :where(body) { font: 15px/1.5 sans-serif; }
        h1 { font-size: 22px; margin: 6px 0; }
        h2, h3, h4, h5, h6 { font-size: 16px; margin: 6px 0 2px; }
        p, ul, ol, dl, form { margin-block: 4px; }
        pre { white-space: pre-wrap; }
        textarea, object, embed, video, [data-assessor=empty] { display: none; }
        [data-assessor=caption] { width: auto; height: auto; font-size: 12px; color: #666; }
        [data-assessor=list] { columns: 22em; padding-left: 20px; }
        [data-assessor$=menu] { font-size: 13px; margin: 2px 0; padding: 0; height: auto; }
        [data-assessor=long-menu] {
          max-height: 3em; overflow-y: auto; padding: 0 4px; border: 1px solid #8884;
        }
        [data-assessor=label],
        :is([data-assessor$=menu], [data-assessor=label])
          :is(div, p, ul, ol, li, dl, dt, dd, form, center, nav, h1, h2, h3, h4, h5, h6,
              table, tbody, tr, td):not([style*=none], [hidden]) {
          display: inline; position: static; float: none;
          margin: 0 6px 0 0; padding: 0; font-size: inherit;
        }
        :is([data-assessor$=menu], [data-assessor=label]) :is(br, hr) { display: none; }
        [data-assessor$=menu] a { margin-right: 4px; }`);
    },

    // Shrinks a wide page to the frame's width, and then applies the user's own zoom.
    fit(zoom, mayShrink) {
      const root = document.documentElement;
      const view = document.scrollingElement;
      if (!view || document.body?.nodeName !== "BODY" || frameElement?.nodeName === "IFRAME") return;
      root.style.zoom = 1;
      // No page was designed to be wider than a screen. That is one stray line or banner.
      const needed = view.scrollWidth > WIDEST_DESIGN ? USUAL_DESIGN : view.scrollWidth;
      const shrunk = Math.max(SMALLEST_ZOOM, Math.min(1, (view.clientWidth - 1) / needed));
      root.style.zoom = zoom * (mayShrink && needed > view.clientWidth ? shrunk : 1);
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
