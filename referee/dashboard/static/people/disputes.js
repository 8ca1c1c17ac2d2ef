// @ts-check
// Shows the host each result of which a guest has said "That wasn't me".
import { attempt } from "../shared/api.js";
import { button, mainButton } from "../shared/controls.js";
import { toast } from "../shared/dialog.js";
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

/** @param {Schemas["DisputeState"]} dispute */
function disputeCard({ match_id: id, text }) {
  const unname = async () =>
    (await attempt("POST", `matches/${id}/corrections`, { kind: "rename", players: [] })) &&
    toast(t("That match now counts for nobody."));
  return h(
    "section.card.stack.check",
    { key: text + id },
    h("h2", {}, t("A guest disputes a result")),
    h("p", {}, text),
    h(
      "div.row.even",
      {},
      mainButton(t("Take the names off"), unname),
      // Translators: A button that keeps the disputed result.
      button(t("It stands"), () => attempt("DELETE", `disputes/${id}`)),
      h("a.button", { href: `#/match/${id}` }, t("See the match")),
    ),
  );
}

/** @param {State} state */
export function disputeCards({ disputes, results_revision }) {
  if (!disputes) return null;
  const { answer = [] } = fetched("disputes", disputes, results_revision);
  return answer.map(disputeCard);
}
