// Counts a show of hands by tapping.

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.add) return;
  const count = target.parentElement.querySelector("input");
  count.value = Math.min(Math.max(Number(count.value) + Number(target.dataset.add), 0), count.max);
});
