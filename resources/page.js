// Runs in every frame, in the application's own world. The page's scripts never run.
(() => {
  const MAX_HITS = 3000;
  const HIDDEN = new Set(["SCRIPT", "STYLE", "TITLE", "NOFRAMES", "TEXTAREA", "OPTION", "IFRAME"]);
  let hits = [];

  // A click in a text box would swallow the judging keys and wake the input method.
  for (const field of document.querySelectorAll("input, textarea, select, [contenteditable]")) {
    field.inert = true;
  }

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    ::highlight(differs) { background: #b8ecff; color: #000; text-decoration: underline wavy; }
    ::highlight(word) { background: #ffe94d; color: #000; }
    ::highlight(current) { background: #ff8c1a; color: #000; text-decoration: underline; }`);
  document.adoptedStyleSheets = [sheet];

  function* textNodes() {
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      if (!HIDDEN.has(walker.currentNode.parentNode.nodeName)) yield walker.currentNode;
    }
  }

  function rangeOf(node, start, end) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return range;
  }

  window.assessor = {
    // Marks the words, and the pieces of text that another page lacks. Gives the number of hits.
    mark(words, pieces) {
      const escaped = words.map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
      const pattern = new RegExp(escaped.sort((a, b) => b.length - a.length).join("|") || "$^", "gi");
      const differing = new Set(pieces);
      const differences = new Highlight();
      hits = [];
      for (const node of textNodes()) {
        if (differing.size && differing.has(node.data.trim().replace(/\s+/g, " "))) {
          differences.add(rangeOf(node, 0, node.length));
        }
        for (const match of hits.length < MAX_HITS ? node.data.matchAll(pattern) : []) {
          if (match[0] && node.parentElement.checkVisibility()) {
            hits.push(rangeOf(node, match.index, match.index + match[0].length));
          }
        }
      }
      CSS.highlights.clear();
      CSS.highlights.set("differs", differences).set("word", new Highlight(...hits));
      return hits.length;
    },

    // Scrolls to a hit. With a number that this frame does not have, it only drops its cursor.
    reveal(number) {
      const hit = hits[number];
      CSS.highlights.set("current", hit ? new Highlight(hit) : new Highlight());
      if (hit) {
        hit.startContainer.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
        scrollBy(0, hit.getBoundingClientRect().top - innerHeight / 3);
      }
    },

    turn(screens) {
      scrollBy(0, screens * innerHeight * 0.85);
    },
  };
})();
