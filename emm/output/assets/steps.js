// Each step-through holds all of its frames. The buttons choose which one shows.
for (const steps of document.querySelectorAll(".steps")) {
  const frames = steps.querySelectorAll("[data-sentence]");
  let step = 0;
  for (const button of steps.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      frames[step].hidden = true;
      const wanted = { Back: step - 1, Forward: step + 1, Reset: 0 }[button.textContent];
      step = Math.min(Math.max(wanted, 0), frames.length - 1);
      frames[step].hidden = false;
      steps.querySelector("[role=status]").textContent = frames[step].dataset.sentence;
    });
  }
}
