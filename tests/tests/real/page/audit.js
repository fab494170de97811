// Looks at the screen as it is, and lists what is wrong with it. It runs before the page's own scripts.

(() => {
  const THUMB = 44;
  const TV_TEXT = 28;
  /** Besides the main one. */
  const MAX_BUTTONS = 5;

  /** What the canvas was given while it was last painted whole. */
  let painted = { texts: new Map(), board: 0 };
  const { getContext } = HTMLCanvasElement.prototype;
  // The page asks for it each time that it has emptied the canvas, which a late resize also does.
  HTMLCanvasElement.prototype.getContext = function (...kind) {
    if (this.id === "scene") painted = { texts: new Map(), board: 0 };
    return getContext.call(this, ...kind);
  };
  const { fillText, drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room) {
    const size = parseFloat(this.font.match(/[\d.]+px/));
    const width = Math.min(room, this.measureText(text).width);
    const left = x - width * { left: 0, center: 0.5, right: 1 }[this.textAlign];
    const box = { left, right: left + width, top: y - 0.4 * size, bottom: y + 0.4 * size };
    painted.texts.set(`${x} ${y}`, { text, size: size / devicePixelRatio, box });
    fillText.call(this, text, x, y, room);
  };
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
    // Only a field's backdrop has this shape.
    if (image.height === 2 * image.width)
      painted.board = Math.max(painted.board, image.height / devicePixelRatio);
    drawImage.call(this, image, ...place);
  };

  const nextFrame = () => new Promise(requestAnimationFrame);
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    getComputedStyle(element).clipPath === "none";
  const shown = (root, selector) => [...root.querySelectorAll(selector)].filter(isShown);
  const intersection = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, right, top, bottom }) => right - left > 1 && bottom - top > 1;

  /** The part of a line that is in view, and whether the rest cannot be scrolled to. */
  function clip(box, element, mayScroll) {
    let [isCut, scrollsAcross, scrollsDown] = [false, false, false];
    for (let outer = element; outer !== document.documentElement; outer = outer.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(outer);
      if (display === "contents" || (overflowX === "visible" && !outer.matches("button"))) continue;
      const frame = outer.getBoundingClientRect();
      // A sentence of the coach's and a result are to be read at a glance.
      const scrolls = mayScroll && !outer.matches(".words, .card, body:not(.in-battle) .figures");
      scrollsAcross ||= scrolls && overflowX === "auto";
      scrollsDown ||= scrolls && overflowY === "auto";
      isCut ||= !scrollsAcross && (box.left < frame.left - 1 || box.right > frame.right + 1);
      isCut ||= !scrollsDown && (box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
      box = intersection(box, frame);
      if (outer.matches("dialog")) break;
    }
    return { box, isCut };
  }

  function lines(root, mayScroll) {
    const all = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode());) {
      const [element, text] = [node.parentElement, node.data.trim()];
      // News hangs over the screen on purpose.
      if (!text || !isShown(element) || element.closest("#status, #notice")) continue;
      const size = parseFloat(getComputedStyle(element).fontSize);
      const range = document.createRange();
      range.selectNode(node);
      for (const { left, right, top, height } of range.getClientRects()) {
        const middle = top + height / 2;
        const box = { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size };
        all.push({ text, size, ...clip(box, element, mayScroll), element });
      }
    }
    return all;
  }

  function* overlaps(texts) {
    const layer = ({ element }) => element?.closest("thead, .bracket h2, .in-battle .card tr");
    for (const [at, one] of texts.entries())
      for (const other of texts.slice(at + 1))
        if (
          (one.element !== other.element || !one.element) &&
          layer(one) === layer(other) &&
          hasArea(intersection(one.box, other.box))
        )
          yield `"${one.text}" overlaps "${other.text}"`;
  }

  function* awkwardControls(root, isTouch) {
    const scrolled = shown(document, "*").map((it) => [it, it.scrollLeft, it.scrollTop]);
    for (const control of shown(root, "a, button, select, input, summary")) {
      const target = control.type === "checkbox" ? control.closest("label") : control;
      const name = control.ariaLabel ?? control.textContent;
      const isOnTop = () => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      };
      const { width, height } = target.getBoundingClientRect();
      if (isTouch && Math.min(width, height) < THUMB - 0.1)
        yield `"${name}" is ${Math.round(width)}×${Math.round(height)}`;
      const range = document.createRange();
      range.selectNodeContents(control.firstChild ?? control);
      if (
        control.firstChild instanceof Text &&
        range.getClientRects().length > 1 &&
        width < 1.5 * THUMB
      )
        yield `"${name}" is squeezed`;
      if (isOnTop()) continue;
      control.scrollIntoView({ block: "center", inline: "center" });
      if (!isOnTop() || document.body.scrollTop + document.body.scrollLeft > 0)
        yield `"${name}" is covered or out of reach`;
    }
    for (const [element, left, top] of scrolled) element.scrollTo(left, top);
  }

  function* tooManyButtons(root) {
    if (shown(root, ".primary").length > 1) yield "there is more than one main button";
    const kinds = "#pads, .picks, .choice, .rows, .duels, .bracket, .standings, dialog";
    const others = shown(root, "button:not(.primary, #panel-toggle)").filter(
      (it) => !it.closest(kinds),
    );
    if (others.length > MAX_BUTTONS) yield `there are ${others.length} other buttons`;
  }

  function* english(texts, names) {
    const foreign = new RegExp(`${names.join("|")}|(https?:|#|&)\\S*`, "g");
    for (const text of texts)
      if (/[A-Za-z][a-z]{2,}[ ,]+[a-z]{2,}|^[A-Za-z][a-z]{3,}$/.test(text.replace(foreign, "")))
        yield `"${text}" is in English`;
  }

  /** `names` are what people have typed, which is in any language and may be shortened. */
  window.audit = async (names) => {
    const canvas = document.getElementById("scene");
    await nextFrame();
    await nextFrame();
    canvas.dispatchEvent(new Event("contextrestored"));
    await nextFrame();
    await Promise.allSettled(document.getAnimations().map((it) => it.finished));

    const root = document.querySelector("dialog[open]") ?? document.body;
    const isTouch = matchMedia("(pointer: coarse)").matches;
    const isTv = document.documentElement.classList.contains("tv");
    const isFar = isTv && innerHeight >= 1080;
    const hasCanvas = root === document.body && isShown(canvas);
    const [written, drawn] = [lines(root, !isFar), hasCanvas ? [...painted.texts.values()] : []];
    const hasName = (text) => names.some((name) => text.includes(name.slice(0, 2)));
    const isShortened = ({ element }) =>
      [element, element.parentElement]
        .map((it) => getComputedStyle(it))
        .some((it) => it.textOverflow === "ellipsis" && it.whiteSpace === "nowrap");

    const faults = [...overlaps(written), ...overlaps(drawn)];
    for (const line of written)
      if (line.isCut && !(isShortened(line) && hasName(line.text)))
        faults.push(`"${line.text}" is clipped`);
    for (const { text, box } of drawn) {
      const isOutside =
        Math.min(box.left, box.top) < -1 ||
        box.right > canvas.width + 1 ||
        box.bottom > canvas.height + 1;
      if (isOutside || (text.endsWith("…") && !hasName(text)))
        faults.push(`"${text}" is clipped on the canvas`);
    }
    for (const { text, size } of isFar ? [...written, ...drawn] : [])
      if (size < TV_TEXT) faults.push(`"${text}" has ${size} px`);
    const share = painted.board / innerHeight;
    if (isTouch && !isTv && hasCanvas && share > 0)
      if (share < (innerWidth > innerHeight ? 0.7 : 0.45))
        faults.push(`the board has ${Math.round(100 * share)}% of the height`);
    faults.push(...awkwardControls(root, isTouch), ...tooManyButtons(root));
    if (document.documentElement.lang !== "en") {
      const labels = shown(root, "[aria-label]").map((it) => it.ariaLabel);
      const options = [...root.querySelectorAll("option")].map((it) => it.text);
      const texts = [...written, ...drawn].map(({ text }) => text);
      faults.push(...english([...texts, ...labels, ...options], names));
    }
    const { violations } = await window.axe.run({ resultTypes: ["violations"] });
    for (const { id, impact, nodes } of violations)
      if (impact === "serious" || impact === "critical")
        faults.push(`axe finds ${id} at ${nodes[0].target}`);
    return [...new Set(faults)];
  };
})();
