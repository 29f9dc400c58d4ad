// An ink story whose lines are a living town's answers. ink wants its answers at once, so the town
// runs on this thread, and stands still during the talk.
import { Compiler } from "inkjs/full";
import { load } from "thorp/direct";
import script from "./baker.ink?raw";

const world = (await load()).open({ town: "starter" });
world.step(300);
world.addPerson({ key: "player", name: "Robin", avatar: true, position: world.where({ who: "baker" }) });

const story = new Compiler(script).Compile();
story.BindExternalFunction("opinion", () => world.opinion({ who: "baker", of: "player" }), true);
// Asking changes the town, so ink must not call this as it looks ahead.
story.BindExternalFunction("ask", (question: string, about: string) => {
  const ticket = world.ask({ who: "baker", by: "player", question, about });
  world.step(0);
  return world.takeEvents().find((event) => event.ticket === ticket)?.text ?? "";
});

function add<Tag extends "p" | "button">(tag: Tag, text: string): HTMLElementTagNameMap[Tag] {
  return document.body.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

function goOn(): void {
  document.querySelectorAll("button").forEach((button) => {
    button.remove();
  });
  while (story.canContinue) {
    add("p", story.Continue() ?? "");
  }
  story.currentChoices.forEach((choice, index) => {
    add("button", choice.text).onclick = () => {
      story.ChooseChoiceIndex(index);
      goOn();
    };
  });
}

goOn();
