"""Make the table that `medium` starts from: how often each hand value wins, by table size."""

from thirtyone.arena import Contest, run
from thirtyone.bots.medium import SHIPPED
from thirtyone.engine import SEATS, Rules

HANDS = 40_000


def main() -> None:
    rows = ["players,score,shown,wins"]
    for players in SEATS:
        # `easy` knocks on all sorts of hands, as people do. With all the money in the ante
        # nobody folds, so every game shows its hands.
        results = run(
            Contest(("easy",) * players, HANDS // players, seed=31, rules=Rules(ante=100))
        )
        rows += [
            f"{players},{points},{shown},{results.won_with[points]}"
            for points, shown in sorted(results.shown.items())
        ]
    SHIPPED.write_text("\n".join(rows) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
