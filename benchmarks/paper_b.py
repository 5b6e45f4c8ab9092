"""`python -m benchmarks.paper_b`: run what its profile still lacks, and print the figures."""

from benchmarks.reporting import report, run_profile
from tabdistill_lib.study.views import measures, pick, scores

# The paper's Table 4 less one point, and a floor for the generators.
LEAST_AUROC = {"distribution-matching": 87.7, "attention-matching": 88.2, "gradient-matching": 89.3}
LEAST_AUROC |= dict.fromkeys(["tabsyn", "tabddpm", "stasy"], 88.0)
SHARES = ["dcr", "membership", "membership_of_fresh", "membership_of_copies", "valid_share"]
SECONDS = ["autoencoder_seconds", "fit_seconds", "sample_seconds"]


def main() -> None:
    record = run_profile("paper-b")
    for part in record.cells["part"].unique():
        aurocs = pick(scores(record, part), metric="auroc").groupby(
            ["label", "learner"], sort=False
        )
        table = aurocs["value"].agg(["mean", "std"]).unstack(sort=False)
        table.columns = [f"{learner} {what}" for what, learner in table.columns]
        others = measures(record, part, *SHARES, *SECONDS).groupby("label")[SHARES + SECONDS].mean()
        others[SHARES] *= 100
        shown = table.join(others).dropna(axis="columns", how="all").round(1)
        print(f"\n{part}: AUROC, and shares in percent\n{shown.to_string(na_rep='')}")
    print()
    tenth = pick(scores(record, "tenth"), metric="auroc").set_index("label")["value"]
    for method, least in LEAST_AUROC.items():
        report(f"{method} at 10%: XGBoost's AUROC", tenth[method], at_least=least)


if __name__ == "__main__":
    main()
