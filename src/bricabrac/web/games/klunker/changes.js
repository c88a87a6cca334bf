/** @import {Phrase, Pile} from "../../types.js" */
import { merge } from "../../shell/ui.js";

/** What is new in a shop: the cards that came, the kinds that were cashed, and the money.
 * @param {Phrase[]} recent @param {number} seat */
export function changesAt(recent, seat) {
  /** @type {{window: Pile, safe: Pile, cashed: Pile, money: number, purchase?: Phrase}} */
  const found = { window: {}, safe: {}, cashed: {}, money: 0 };
  for (const said of recent) {
    const [deed, items] = [said.say.replace("klunker.", ""), said.items ?? {}];
    if (said.other === seat) found.window = {};
    if (said.other === seat && deed === "buy") found.money += 1;
    if (said.seat !== seat) continue;
    if (deed === "show") found.window = merge([found.window, items]);
    else if (deed === "cash") found.cashed = merge([found.cashed, items]);
    else found.safe = merge([found.safe, items]);
    if ("other" in said) found.purchase = said;
    found.money += deed === "cash" ? (said.n ?? 0) : deed === "buy" ? -1 : 0;
  }
  return found;
}
