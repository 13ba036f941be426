// Paper cannot be unfolded, so every fold is open while the page is printed.
addEventListener("beforeprint", () => {
  const closed = findAll("main details:not([open])");
  const setOpen = (/** @type {boolean} */ isOpen) => closed.forEach((fold) => fold.toggleAttribute("open", isOpen));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
