// Buying: from the nearest shops, or from a shopkeeper in a talk.
import { PLAYER, TRADE_OUTCOMES } from "../content/play";
import type { Place, Shop } from "../game/answers";
import type { Game } from "../game/game";
import { button, find, make, refill, setText } from "../page/dom";
import { tell } from "../page/notices";
import type { Tabs } from "../page/tabs";
import { amount, capital, coins, spaced, whole } from "../page/words";

const MOST_SHOPS = 8;

export function waresOf(game: Game, shop: Shop): HTMLElement[] {
  return Object.entries(shop.sells).map(([good, price]) =>
    button(`Buy ${spaced(good)}, ${coins(price)}`, () => game.town.trade({ who: PLAYER, place: shop.key, good }), {
      "data-key": `${shop.key} ${good}`,
    }),
  );
}

export function addShops(game: Game, tabs: Tabs): void {
  let sellers: Place[] | undefined;
  game.onChange("opened", () => (sellers = undefined));
  game.onChange("altered", () => (sellers = undefined));
  game.onEvent("traded", (event) => {
    if (event.personKey !== PLAYER) return;
    tell(`${capital(spaced(event.subject))}: ${TRADE_OUTCOMES[event.text]}`);
    game.announce("played");
  });
  tabs.keepFresh("shops", async () => {
    sellers ??= await findSellers(game);
    await showShops(game, sellers);
    await showBelongings(game);
  });
}

async function findSellers(game: Game): Promise<Place[]> {
  const places = await game.answers.places();
  const shops = await Promise.all(places.map((place) => game.answers.shop(place.key)));
  return places.filter((_, index) => Object.keys(shops[index].sells).length > 0);
}

async function showShops(game: Game, sellers: Place[]): Promise<void> {
  const [x, y] = game.scene.playerPosition();
  const metresTo = (place: Place): number => Math.hypot(place.at[0] - x, place.at[1] - y);
  const nearest = sellers.toSorted((one, other) => metresTo(one) - metresTo(other)).slice(0, MOST_SHOPS);
  const cards = await Promise.all(nearest.map(async (place) => cardOf(game, await game.answers.shop(place.key), metresTo(place))));
  refill(find("div", "shop-list"), cards.length > 0 ? cards : [make("p", {}, "This town has no shops.")]);
}

function cardOf(game: Game, shop: Shop, metres: number): HTMLElement {
  const heading = make("h3", {}, capital(shop.name), make("small", {}, ` · ${whole(metres)} m`));
  const wares = shop.is_serving ? waresOf(game, shop) : [make("small", {}, "Nobody is serving.")];
  return make("div", { role: "group", "aria-label": shop.name }, heading, make("div", { class: "row" }, ...wares));
}

async function showBelongings(game: Game): Promise<void> {
  const { money, owns } = await game.answers.life(PLAYER);
  const goods = Object.entries(owns).map(([good, count]) => `${amount(count)} ${spaced(good)}`);
  setText(find("p", "belongings"), `You have ${[coins(money), ...goods].join(", ")}. What you buy here is sent to you.`);
}
