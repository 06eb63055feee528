/** What can be wrong with anything of ours on the page, found inside the page. */
import axeCore from "axe-core";

/** Runs in the page. Gives a line for each fault of `root`. Contrast is measured in the four mixes of themes. */
async function faultsIn(root) {
  const { Color, flattenColors, getContrast } = axe.commons.color;
  const inner = root.querySelectorAll(root.matches(".application") ? ".window-content" : ".deimos");
  const parts = root.matches(".deimos:not(.application)") ? [root] : [...inner];
  const within = (selector) => parts.flatMap((part) => [...part.querySelectorAll(selector)]);
  const nameOf = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 110);
  const colourOf = (text) => new Color().parseString(text);
  const faults = parts.length > 0 ? [] : ["nothing of ours is there"];
  const folded = within("details:not([open])");
  for (const details of folded) details.open = true;

  /** Every colour that can lie behind an element: a gradient gives each of its stops. */
  function groundsOf(element) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const own = colourOf(backgroundColor);
    const below = own.alpha === 1 ? [own] : groundsOf(element.parentElement).map((each) => flattenColors(own, each));
    const stops = (backgroundImage.match(/(rgba?|color)\([^)]*\)/g) ?? []).map(colourOf);
    return stops.length > 0 ? stops.flatMap((stop) => below.map((each) => flattenColors(stop, each))) : below;
  }

  function contrastOf(element) {
    const style = getComputedStyle(element);
    const shape = element.closest(".badge")?.querySelector("path");
    // A numeral with an outline is read against it.
    const behind = shape && (style.stroke === "none" ? getComputedStyle(shape).fill : style.stroke);
    const grounds = behind ? [colourOf(behind)] : groundsOf(element);
    const ink = colourOf(element instanceof SVGElement ? style.fill : style.color);
    ink.alpha *= Number(style.opacity);
    return Math.min(...grounds.map((ground) => getContrast(ground, flattenColors(ink, ground))));
  }

  // Foundry can show a card in either theme. The table's own log is always light.
  const themed = [document.body, document.getElementById("interface"), document.querySelector(".chat-log")];
  const classes = themed.map(({ className }) => className);
  const hasText = ({ childNodes }) => [...childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const written = within("*").filter(
    (element) => element.checkVisibility() && (hasText(element) || element.matches("[type=text], select, textarea")),
  );
  for (const mix of ["dark light light", "light dark dark", "dark dark light", "light light dark"]) {
    mix.split(" ").forEach((theme, index) => {
      themed[index].classList.remove("theme-dark", "theme-light");
      themed[index].classList.add(`theme-${theme}`);
    });
    // Axe leaves contrast undecided on gradients, symbols and what is scrolled away, and skips disabled controls.
    for (const element of written) {
      const contrast = contrastOf(element);
      if (!(contrast >= 4.5)) faults.push(`contrast ${contrast.toFixed(2)} (${mix}): ${nameOf(element)}`);
    }
  }
  themed.forEach((element, index) => (element.className = classes[index]));

  const { violations, incomplete } = await axe.run(parts, { resultTypes: ["violations", "incomplete"] });
  // What axe cannot decide counts too, but for contrast, measured above, and the symbols that stand for a button's name.
  const undecided = incomplete.filter(({ id }) => !["color-contrast", "label-content-name-mismatch"].includes(id));
  for (const { id, impact, nodes } of [...violations, ...undecided]) {
    if (["serious", "critical"].includes(impact)) faults.push(...nodes.map(({ html }) => `${id}: ${html}`));
  }

  for (const control of within("[data-action], button, input, select, textarea, summary, [tabindex]")) {
    if (!control.checkVisibility() || control.disabled || control.parentElement.closest("button")) continue;
    control.focus({ preventScroll: true });
    const isReached = control === document.activeElement && control.tabIndex >= 0;
    if (!isReached || getComputedStyle(control).outlineStyle === "none") faults.push(`focus: ${nameOf(control)}`);
  }
  document.activeElement.blur();

  for (const element of within("button, .body, .page, .field, .line, .chips, .throw, li")) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`overflow: ${nameOf(element)}`);
  }
  const words = [
    ...parts.map(({ innerText }) => innerText),
    ...within("[aria-label]").map(({ ariaLabel }) => ariaLabel),
  ];
  faults.push(
    ...(words.join(" ").match(/DEIMOS\.\S+|\{\w+\}|\bNaN\b|\bundefined\b|\[object/g) ?? []).map(
      (word) => `word: ${word}`,
    ),
  );
  for (const details of folded) details.open = false;
  return [...new Set(faults)];
}

export async function inspect({ page }, element) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axeCore.source);
  // After a key, and not after a click, the browser shows the focus.
  await page.keyboard.press("F9");
  return element.evaluate(faultsIn);
}
